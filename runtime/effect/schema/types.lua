--- The types that a schema is made of. Each checks what a user wrote, and gives it back in one plain form.
local TableCursor = require("runtime.effect.schema.table_cursor")
local collections = require("runtime.base.collections")
local color = require("runtime.math.color")
local errors = require("runtime.base.errors")
local vector = require("runtime.math.vector")

local types = {}

--- Far past any real use, and small enough that a product of two still fits a float.
local LARGEST = 1e15

---@class mote.Type
---@field check fun(self: mote.Type, value: any, reader: mote.TableCursor): any
---@field kind string its name in the reference
---@field size? integer the numbers in one value
---@field default? any
---@field checked_default? any
---@field is_scale? boolean whether a z that is left out follows the larger of x and y, and is not 0
---@field required? boolean
---@field unless? string another field, which can stand in for a required one
---@field help? string
---@field min? number
---@field above? number
---@field max? number
---@field endless? boolean whether math.huge is allowed
---@field is_angle? boolean whether a number past `max` may have been meant as degrees
---@field counts? boolean whether it is a number of particles, which a slider moves by whole ones
---@field spreads? boolean whether one number may stand for all components
---@field takes_curve? boolean whether a curve over life may stand for the number
---@field options? string[]
---@field words? string[] that may stand for a vector
---@field varies? "instance"|"schedule"|"particle" see values.lua
---@field plain? mote.Type what a varying field's constants are checked by
---@field part? mote.Type what each component is checked by
---@field item? mote.Type
---@field most? integer
---@field record? mote.Record

--- Makes a constructor of fields that `check` checks.
---@param kind string
---@param check fun(self: mote.Type, value: any, reader: mote.TableCursor): any
---@param size? integer
---@return fun(description: table): mote.Type
function types.type(kind, check, size)
  return function(description)
    description.kind, description.check, description.size = kind, check, size
    return description
  end
end

local function check_number(self, value, reader)
  if type(value) ~= "number" or value ~= value then reader:refuse("a number", value) end
  if value == math.huge and self.endless then return value end
  if self.min and value < self.min then
    reader:refuse(self.min == 0 and "0 or more" or ("at least %g"):format(self.min), value)
  end
  if self.above and value <= self.above then reader:refuse(("more than %g"):format(self.above), value) end
  if self.is_angle and value > self.max and math.rad(value) <= self.max then
    reader:fail("%s must be at most %g, in radians: write math.rad(%g)", reader.name, self.max, value)
  end
  if value > (self.max or LARGEST) then reader:refuse(("at most %g"):format(self.max or LARGEST), value) end
  if value < -LARGEST then reader:refuse(("at least %g"):format(-LARGEST), value) end
  return value
end

types.number = types.type("number", check_number, 1)

types.integer = types.type("integer", function(self, value, reader)
  local whole = type(value) == "number" and math.tointeger(value)
  if not whole then reader:refuse("a whole number", value) end
  return (self.min or self.max) and check_number(self, whole, reader) or whole
end)

---@param kind string
---@param lua_type string
local function of_lua_type(kind, lua_type)
  return types.type(kind, function(_, value, reader)
    if type(value) ~= lua_type then
      reader:refuse(lua_type == "boolean" and "true or false" or "a " .. lua_type, value)
    end
    return value
  end)
end

types.boolean = of_lua_type("boolean", "boolean")
types.string = of_lua_type("string", "string")
types.table = of_lua_type("table", "table")
types.hook = of_lua_type("function", "function")

--- While a mod's values are checked, this refuses a path that is not the mod's, and makes the others whole.
---@type (fun(path: string): string)?
types.confine = nil

types.path = types.type("path", function(_, value, reader)
  if type(value) ~= "string" or value == "" or value:find("%c") then
    reader:refuse("a file's path (write \\\\ or / between folders)", value)
  end
  return types.confine and types.confine(value) or value
end)

--- The name in "host:name", by which an effect uses a texture of the game's own.
---@param written any
---@return string?
function types.host_texture(written)
  return type(written) == "string" and written:match("^host:([A-Za-z0-9_-]+)$") or nil
end

types.texture = types.type("path", function(_, value, reader)
  return types.host_texture(value) and value or types.path({}):check(value, reader)
end)

types.option = types.type("option", function(self, value, reader)
  local known = {}
  for _, option in ipairs(self.options) do
    known[option] = true
  end
  if known[value] then return value end
  reader:fail(
    '%s must be one of "%s", not %s%s',
    reader.name,
    table.concat(self.options, '", "'),
    errors.show(value),
    errors.suggest(value, known)
  )
end)

--- The components of a vector or a colour, filled out to its size, and not yet checked.
---@param self mote.Type
---@param value any
---@param reader mote.TableCursor
---@return any[]
function types.components(self, value, reader)
  local is_color = self.kind == "color"
  if self.spreads and type(value) == "number" then return { value, value, value } end
  local list = is_color and color.channels(value) or value
  if type(list) == "table" then list = vector.components(list) end
  local count = type(list) == "table" and collections.list_length(list) or 0
  if count < self.size - 1 or count > self.size then
    local shape = self.spreads and "a number or a vector { x, y, z }" or "a vector { x, y, z }"
    reader:refuse(is_color and color.FORMS or shape, value)
  end
  local filled = table.move(list, 1, count, 1, {})
  if count < self.size then filled[self.size] = is_color and 1 or 0 end
  if self.is_scale and count == 2 and type(list[1]) == "number" and type(list[2]) == "number" then
    filled[3] = math.max(math.abs(list[1]), math.abs(list[2]))
  end
  return filled
end

local function check_tuple(self, value, reader)
  local components = types.components(self, value, reader)
  for index, component in ipairs(components) do
    local fits = type(component) == "number"
      and component >= (self.min or -LARGEST)
      and component <= (self.max or LARGEST)
    if not fits then check_number(self, component, reader:at(components, index)) end
  end
  return components
end

types.vector = types.type("vector", check_tuple, 3)
types.vector4 = types.type("vector", check_tuple, 4)

local color_type = types.type("color", function(self, value, reader)
  local channels = color.channels(value)
  for _, channel in ipairs(channels or {}) do
    if type(channel) == "number" and channel > 1 then
      reader:fail(
        "%s has a channel of %s, but channels run from 0 to 1 (for more light, set intensity)",
        reader.name,
        channel
      )
    end
  end
  return check_tuple(self, value, reader)
end, 4)

---@param description table
---@return mote.Type
function types.color(description)
  description.min, description.max = 0, 1
  return color_type(description)
end

types.rotation = types.type("rotation", function(self, value, reader)
  local list = type(value) == "table" and vector.components(value) or {}
  if collections.list_length(list) ~= 4 then reader:refuse("a rotation, from mote.rotation(axis, angle)", value) end
  local sum = 0.0
  for index = 1, 4 do
    sum = sum + check_number(self, list[index], reader) ^ 2
  end
  if sum == 0 then reader:fail("%s must not be a quaternion of zeroes", reader.name) end
  local length = math.sqrt(sum)
  return { list[1] / length, list[2] / length, list[3] / length, list[4] / length }
end)

types.list = types.type("list", function(self, value, reader)
  local count = type(value) == "table" and not getmetatable(value) and collections.list_length(value)
  if not count then reader:refuse("a list, { first, second, ... }, with no names and no nil in it", value) end
  if count > self.most then reader:fail("%s has %d entries, and the most is %d", reader.name, count, self.most) end
  local checked = {}
  for index = 1, count do
    checked[index] = self.item:check(value[index], reader:at(value, index))
  end
  return checked
end)

--- The names in a table whose entries the user names, in order.
---@param written table
---@param reader mote.TableCursor
---@param field string such as "params"
---@param example string of an entry
---@param most integer
---@return string[]
function types.entry_names(written, reader, field, example, most)
  for name in pairs(written) do
    if type(name) ~= "string" then reader:fail("%s need names, as in %s = { %s }", field, field, example) end
  end
  local names = collections.sorted_keys(written)
  if #names > most then reader:fail("there are %d %s, and the most is %d", #names, field, most) end
  return names
end

--- A table of named fields.
---@class mote.Record
---@field names string[] in the reference's order
---@field fields table<string, mote.Type>
---@field advise? fun(name: string): string? what to write in place of a field that it does not have
local Record = {}
Record.__index = Record

---@param entries [string, mote.Type][]
---@return mote.Record
function types.record(entries)
  local record = setmetatable({ names = {}, fields = {} }, Record)
  for index, entry in ipairs(entries) do
    record.names[index], record.fields[entry[1]] = entry[1], entry[2]
  end
  return record
end

local function first_unknown(record, value)
  local first
  for key in pairs(value) do
    if not record.fields[key] and (first == nil or errors.show(key) < errors.show(first)) then first = key end
  end
  return first
end

--- Gives a new table, with defaults filled in.
---@param value any
---@param reader mote.TableCursor
---@return table
function Record:check(value, reader)
  if type(value) ~= "table" or errors.class_of(value) then reader:refuse("a table of named fields", value) end
  local unknown = first_unknown(self, value)
  if type(unknown) == "string" then
    local advice = self.advise and self.advise(unknown)
    local hint = advice and ": write " .. advice or errors.suggest(unknown, self.fields)
    reader:at(value, unknown):fail("unknown field %s%s", errors.show(unknown), hint)
  elseif unknown ~= nil then
    local example = self.names[1] and (", as in { %s = ... }"):format(self.names[1]) or ""
    reader:fail("%s needs a name%s", errors.show(value[unknown]), example)
  end

  local checked = {}
  for _, name in ipairs(self.names) do
    local expected, given = self.fields[name], value[name]
    if given ~= nil then
      checked[name] = expected:check(given, reader:at(value, name))
    elseif expected.default ~= nil then
      expected.checked_default = expected.checked_default or expected:check(expected.default, reader)
      checked[name] = expected.checked_default
    elseif expected.required and value[expected.unless or name] == nil then
      local at = reader:at(value, name)
      at:fail("%s is missing%s", at.name, expected.unless and (": give it, or `%s`"):format(expected.unless) or "")
    end
  end
  return checked
end

types.nested = types.type("table", function(self, value, reader)
  return self.record:check(value, reader)
end)

--- A table of named fields, for which `true` takes every default and `false` is none.
types.feature = types.type("table or boolean", function(self, value, reader)
  if value == false then return nil end
  return self.record:check(value == true and {} or value, reader)
end)

--- Checks one argument of a call.
---@param call string
---@param name string
---@param expected mote.Type
---@param value any
---@return any
function types.argument(call, name, expected, value)
  return expected:check(value, setmetatable({ label = call, name = name }, TableCursor))
end

--- Checks a call's table of options, which may be left out.
---@param call string
---@param record mote.Record
---@param value any
---@return table
function types.options(call, record, value)
  return record:check(value == nil and {} or value, TableCursor.new(call))
end

return types
