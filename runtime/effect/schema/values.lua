--- Numbers, vectors and colours that vary: `mote.range`, `choice` and `param`. A constructor only records what it was
--- given, since its meaning depends on the field that it ends up in.
local TableCursor = require("runtime.effect.schema.table_cursor")
local arithmetic = require("runtime.effect.schema.arithmetic")
local errors = require("runtime.base.errors")
local source_text = require("runtime.effect.schema.source_text")
local types = require("runtime.effect.schema.types")

local values = {}

local MAX_CHOICES, MAX_NESTING, MAX_NODES = 256, 8, 4096

--- A checked value.
---@class mote.Value
---@field kind "constant"|"param"|"range"|"choice"|"parts"
---@field size integer 1, 3 or 4 numbers
---@field numbers? number[] of a constant
---@field name? string of a param
---@field at_birth? boolean of a param
---@field from? mote.Value of a range, or of a param that is mapped
---@field to? mote.Value
---@field options? mote.Value[] of a choice
---@field parts? mote.Value[] the components of a vector or colour

local Range, Choice, Param = { __name = "mote.range" }, { __name = "mote.choice" }, { __name = "mote.param" }

for _, class in ipairs { Range, Choice, Param } do
  arithmetic.give_operators(class)
  class.__tostring = source_text
end

local anything = types.type("value", function(_, value)
  return value
end)
local PARAM_OPTIONS = types.record {
  { "from", anything {} },
  { "to", anything {} },
  { "at", types.option { options = { "birth" } } },
}
local CHOICES = types.list { item = anything {}, most = MAX_CHOICES }

--- Picks a random value for each particle, or in a schedule for each instance. Each axis of a vector is picked
--- separately. A colour is a blend of the two ends.
---@return table
function values.range(from, to)
  if from == nil or to == nil then errors.raise("mote.range: needs two ends, as in mote.range(1, 2)") end
  return setmetatable({ from = from, to = to }, Range)
end

--- One of these, drawn once for each particle.
---@param options any[]
---@return table
function values.choice(options)
  options = types.argument("mote.choice", "the options", CHOICES, options)
  if #options == 0 then errors.raise("mote.choice: needs at least one option") end
  return setmetatable({ options = options }, Choice)
end

--- The instance's live value.
---@param name string
---@param options? { from: any, to: any, at: "birth"? }
---@return table
function values.param(name, options)
  types.argument("mote.param", "the name", types.string {}, name)
  local param = types.options("mote.param", PARAM_OPTIONS, options)
  if (param.from == nil) ~= (param.to == nil) then TableCursor.new("mote.param"):fail("`from` and `to` go together") end
  param.name = name
  return setmetatable(param, Param)
end

---@class mote.Walk
---@field varies "instance"|"particle"|nil
---@field nodes integer

---@type fun(plain: mote.Type, value: any, reader: mote.TableCursor, walk: mote.Walk, depth: integer): mote.Value
local check

local function constant(plain, value, reader)
  local checked = plain:check(value, reader)
  return { kind = "constant", size = plain.size, numbers = plain.size == 1 and { checked } or checked }
end

local function component_of(plain)
  return types.number { min = plain.min, above = plain.above, max = plain.max }
end

local function finite(plain)
  return setmetatable({ endless = false }, { __index = plain })
end

local function check_param(plain, param, reader)
  local checked = { kind = "param", size = plain.size, name = param.name, at_birth = param.at == "birth" }
  if param.from ~= nil then
    checked.from, checked.to = constant(finite(plain), param.from, reader), constant(finite(plain), param.to, reader)
  end
  if not reader.params then return checked end

  local declared, shown = reader.params[param.name], errors.show(param.name)
  if not declared then
    reader:fail(
      "%s reads the param %s, which `params` does not declare%s",
      reader.name,
      shown,
      errors.suggest(param.name, reader.params)
    )
  end
  local needs_number = checked.from ~= nil or plain.size == 1
  if plain.spreads and not needs_number and declared.kind == "number" then
    local part = check_param(component_of(plain), param, reader)
    return { kind = "parts", size = 3, parts = { part, part, part } }
  end
  if needs_number ~= (declared.kind == "number") then
    local hint = needs_number and "" or " (give it `from` and `to`)"
    reader:fail(
      "%s needs a %s, but the param %s is a %s%s",
      reader.name,
      needs_number and "number" or plain.kind,
      shown,
      declared.kind,
      hint
    )
  end
  if not checked.from and plain.size == 1 then plain:check(declared.numbers[1], reader) end
  return checked
end

local function has_varying_part(value)
  for _, part in next, value do
    local class = getmetatable(part)
    if class == Range or class == Choice or class == Param then return true end
  end
  return false
end

--- Refuses `{ 1, 2 }` or `{ min = 1, max = 2 }`, which is how other tools write a range.
local function refuse_pair(plain, value, reader)
  if type(value) ~= "table" or getmetatable(value) then return end
  local from, to = value.min or value[1], value.max or value[2]
  if from == nil or to == nil or value[3] ~= nil then return end
  if plain.size > 1 and not value.min and (type(from) == "number" or type(to) == "number") then return end
  local ends = (type(from) == "table" or type(to) == "table") and "least, most"
    or errors.show(from) .. ", " .. errors.show(to)
  reader:fail("%s must be one %s: for a random one, write mote.range(%s)", reader.name, plain.kind, ends)
end

local function check_all(plain, list, reader, walk, depth)
  local checked = {}
  for index, value in ipairs(list) do
    checked[index] = check(plain, value, reader, walk, depth + 1)
  end
  return checked
end

function check(plain, value, reader, walk, depth)
  local class = getmetatable(value)
  walk.nodes = walk.nodes + 1
  if depth > MAX_NESTING or walk.nodes > MAX_NODES then
    reader:fail("%s has ranges and choices over %d deep, or over %d in all", reader.name, MAX_NESTING, MAX_NODES)
  end
  if (class == Range or class == Choice) and walk.varies ~= "particle" then
    reader:fail(
      "%s is one value for all particles, so it cannot be a %s: use a %s or a mote.param",
      reader.name,
      class.__name,
      plain.kind
    )
  end

  if class == Param then return check_param(plain, value, reader) end
  if class == Choice then
    return { kind = "choice", size = plain.size, options = check_all(plain, value.options, reader, walk, depth) }
  elseif class == Range then
    local ends = check_all(finite(plain), { value.from, value.to }, reader, walk, depth)
    return { kind = "range", size = plain.size, from = ends[1], to = ends[2] }
  elseif plain.size > 1 and type(value) == "table" and has_varying_part(value) then
    local parts = types.components(plain, value, reader)
    return { kind = "parts", size = plain.size, parts = check_all(component_of(plain), parts, reader, walk, depth) }
  end
  if walk.varies == "particle" then refuse_pair(plain, value, reader) end
  return constant(plain, value, reader)
end

local function check_varying(self, value, reader)
  return check(self.plain, value, reader, { varies = self.varies, nodes = 0 }, 1)
end

---@param varies "instance"|"particle"
local function varying(varies)
  ---@param plain mote.Type a number, vector or colour
  ---@return mote.Type
  return function(plain)
    return setmetatable({ plain = plain, varies = varies, check = check_varying }, { __index = plain })
  end
end

--- A field that may be a param.
values.per_instance = varying("instance")

--- A field that may be a param, a range or a choice.
values.per_particle = varying("particle")

--- One of the plain values that something unchecked can give, or else the name of the param that it is.
---@param value any
---@return any example
---@return string? param
function values.example(value)
  for _ = 1, MAX_NESTING do
    local class = getmetatable(value)
    if class == Param and value.from == nil then return nil, value.name end
    if class ~= Range and class ~= Choice and class ~= Param then break end
    if class == Choice then
      value = value.options[1]
    else
      value = value.from
    end
  end
  return value
end

--- The constants and params that a number lies between.
---@param value mote.Value
---@param into? mote.Value[]
---@return mote.Value[]
function values.extremes(value, into)
  into = into or {}
  if value.kind == "constant" or value.kind == "param" then
    into[#into + 1] = value
  else
    for _, inner in ipairs(value.options or { value.from, value.to }) do
      values.extremes(inner, into)
    end
  end
  return into
end

--- The most that a number's magnitude can be. A param can be anything.
---@param value mote.Value
---@return number
function values.largest(value)
  local largest = 0
  for _, extreme in ipairs(values.extremes(value)) do
    largest = math.max(largest, extreme.numbers and math.abs(extreme.numbers[1]) or math.huge)
  end
  return largest
end

return values
