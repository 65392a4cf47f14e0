--- An effect's `effects`: the other effects that it contains.
local errors = require("runtime.base.errors")
local param_values = require("runtime.effect.schema.params")
local rotation = require("runtime.math.rotation")
local types = require("runtime.effect.schema.types")
local vector = require("runtime.math.vector")

local nested = {}

--- The entries of one effect, the effects above any nested one, and all the nested effects that one spawn starts.
nested.MAX_ENTRIES, nested.MAX_DEPTH, nested.MAX_TOTAL = 64, 8, 1024

local FARTHEST, A_YEAR = 1e9, 366 * 86400

--- What a nested effect's param is set to: `numbers`, or else the owner's param called `follows`.
---@class mote.NestedParam
---@field kind "number"|"vector"|"color"
---@field numbers? number[]
---@field follows? string
---@field from? number[] where the owner's is 0
---@field to? number[] where it is 1

--- A checked entry.
---@class mote.Entry
---@field effect string|mote.Effect
---@field name? string
---@field active boolean
---@field delay number
---@field position number[]
---@field rotation number[]
---@field scale number[]
---@field params table<string, mote.NestedParam>
---@field key string what a reload matches it by
---@field script? string the file that names its path
---@field is_confined? boolean a mod has written it, so a name with a colon must be a mount's or a mod's
---@field written table
---@field reader mote.TableCursor

local PATH = types.path {}

--- Whether this has the form of a mounted effect's name, such as "base:fire". A drive's letter is followed by a slash.
---@param path string
---@return boolean
function nested.is_mounted(path)
  return path:find("^[^:/\\]+:") ~= nil and not path:find("^%a:[/\\]")
end

--- A path, a mounted effect's name, or a definition.
nested.SOURCE = types.type("effect or path", function(_, value, reader)
  if errors.class_of(value) == "mote.effect" then return value end
  if type(value) ~= "string" then reader:refuse("a file's path, a mote.effect or a mote.variant", value) end
  local is_name = nested.is_mounted(value) and #value <= 4096 and not value:find("%c")
  return is_name and value or PATH:check(value, reader)
end)

local QUATERNION, ANGLES = types.rotation {}, types.vector {}

--- It gives a quaternion. Euler angles turn about Z, then X, then Y, as an emitter's do.
local rotation_field = types.type("rotation or vector", function(_, value, reader)
  if type(value) ~= "table" or vector.components(value)[4] ~= nil then return QUATERNION:check(value, reader) end
  local x, y, z = table.unpack(ANGLES:check(value, reader))
  return QUATERNION:check(rotation({ 0, 1, 0 }, y) * rotation({ 1, 0, 0 }, x) * rotation({ 0, 0, 1 }, z), reader)
end, 3)

nested.ENTRY = types.record {
  {
    "effect",
    nested.SOURCE { required = true, help = "A path from this file, a mounted name, a `mote.effect` or a variant." },
  },
  { "name", types.string { help = "For `fx:effect(name)` and `fx:spawn(name)`. A reload matches it by this." } },
  {
    "active",
    types.boolean { default = true, help = "With `false`, it is only loaded, and plays at each `fx:spawn(name)`." },
  },
  { "delay", types.number { default = 0, min = 0, max = A_YEAR, help = "Seconds until it starts." } },
  {
    "position",
    types.vector { default = { 0, 0, 0 }, min = -FARTHEST, max = FARTHEST, help = "In its owner's frame." },
  },
  {
    "rotation",
    rotation_field { default = { 0, 0, 0 }, help = "A `mote.rotation`, or Euler angles about Z, then X, then Y." },
  },
  { "scale", types.vector { default = 1, spreads = true, is_scale = true, help = "Times its owner's." } },
  { "params", types.table { help = "Values for its params. A `mote.param` follows one of its owner's." } },
}

---@param owners table<string, mote.ParamDefinition>
---@return mote.NestedParam
local function check_follower(param, reader, owners)
  local followed, shown = owners[param.name], errors.show(param.name)
  if not followed then
    local format = "%s reads the param %s, which `params` does not declare%s"
    reader:fail(format, reader.name, shown, errors.suggest(param.name, owners))
  end
  if param.at then reader:fail('%s is live, so its param cannot be `at = "birth"`', reader.name) end
  if param.from == nil then return { kind = followed.kind, follows = param.name } end
  if followed.kind ~= "number" then
    reader:fail("%s needs a number, but the param %s is a %s", reader.name, shown, followed.kind)
  end
  local kind, from = param_values.read(param.from, reader)
  local other_kind, to = param_values.read(param.to, reader)
  if (kind == "number") ~= (other_kind == "number") then
    reader:fail("%s goes from a %s to a %s", reader.name, kind, other_kind)
  end
  return { kind = kind == other_kind and kind or "color", follows = param.name, from = from, to = to }
end

---@param written? table
---@param reader mote.TableCursor at it
---@param owners table<string, mote.ParamDefinition>
---@return table<string, mote.NestedParam>
function nested.check_params(written, reader, owners)
  local params = {}
  for name, value in pairs(written or {}) do
    if type(name) ~= "string" then reader:fail("params need names, as in params = { heat = 1 }") end
    local class, at = errors.class_of(value), reader:at(written --[[@as table]], name)
    if class == "mote.param" then
      params[name] = check_follower(value, at, owners)
    elseif class == "mote.range" or class == "mote.choice" then
      at:refuse("a number, a vector, a colour or a mote.param", value)
    else
      local kind, numbers = param_values.read(value, at)
      params[name] = { kind = kind, numbers = numbers }
    end
  end
  return params
end

--- What is wrong with giving this to an effect's param, if anything is.
---@param name string
---@param given mote.NestedParam
---@param params table<string, mote.ParamDefinition> that effect's
---@return string?
function nested.misfit(name, given, params)
  local param = params[name]
  if not param then return ("this effect has no param %s%s"):format(errors.show(name), errors.suggest(name, params)) end
  if (param.kind == "number") ~= (given.kind == "number") then
    return ("the param %s must be a %s, not a %s"):format(errors.show(name), param.kind, given.kind)
  end
end

--- Raises about an entry, at the line of one of its fields.
---@param entry mote.Entry
---@param field string
---@param message string
function nested.fail(entry, field, message)
  entry.reader:at(entry.written, field):fail("%s", message)
end

--- One with no name is known by its file's name, and its place among the others of that file.
---@param counts table<string, integer>
local function key_of(entry, counts)
  if entry.name then return "named " .. entry.name end
  local file = type(entry.effect) == "string" and entry.effect:match("[^/\\]*$") or ""
  counts[file] = (counts[file] or 0) + 1
  return ("unnamed %d %s"):format(counts[file], file)
end

---@param list table[] as the script wrote them
---@param list_reader mote.TableCursor
---@param params table<string, mote.ParamDefinition> of the effect that contains them
---@return mote.Entry[]
function nested.check(list, list_reader, params)
  local entries, taken, counts = {}, {}, {}
  for index, written in ipairs(list) do
    local reader = list_reader:at(list, index)
    local name = type(written.name) == "string" and written.name
    reader.label, reader.name = "nested effect " .. errors.show(name or index), ""
    if errors.class_of(written) == "mote.effect" then reader:fail("write it as { effect = ... }") end
    local entry = nested.ENTRY:check(written, reader) --[[@as mote.Entry]]
    entry.written, entry.reader, entry.key = written, reader, key_of(entry, counts)
    if taken[entry.key] then nested.fail(entry, "name", "another nested effect has this name") end
    if not (entry.active or name) then nested.fail(entry, "active", "it needs a name, for fx:spawn to play it by") end
    entry.params = nested.check_params(written.params, reader:at(written, "params"), params)
    entry.script = type(entry.effect) == "string" and reader:at(written, "effect"):file() or nil
    entry.is_confined = types.confine ~= nil
    entries[index], taken[entry.key] = entry, true
  end
  return entries
end

return nested
