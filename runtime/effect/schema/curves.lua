--- Values over a particle's life: `mote.curve`, `gradient` and `wave`.
local TableCursor = require("runtime.effect.schema.table_cursor")
local arithmetic = require("runtime.effect.schema.arithmetic")
local collections = require("runtime.base.collections")
local errors = require("runtime.base.errors")
local source_text = require("runtime.effect.schema.source_text")
local types = require("runtime.effect.schema.types")
local values = require("runtime.effect.schema.values")

local curves = {}

local MAX_KEYS = 256

--- A checked curve or gradient has keys, and a wave has the other four.
---@class mote.Curve
---@field size integer the numbers that it gives. A curve of numbers in a field of vectors gives its own on all three axes
---@field keys? { time: mote.Value, value: mote.Value, ease: string? }[] an ease is that of the segment that ends there
---@field offset? mote.Value
---@field amplitude? mote.Value
---@field frequency? mote.Value
---@field phase? mote.Value

--- runtime/effect/fixed_curves.lua adds `sample`.
---@type table<string, function>
curves.methods = {}

local Curve = { __name = "mote.curve", __index = curves.methods }
local Gradient = { __name = "mote.gradient", __index = curves.methods }
local Wave = { __name = "mote.wave", __index = curves.methods }

for _, class in ipairs { Curve, Gradient, Wave } do
  arithmetic.give_operators(class)
  class.__tostring = source_text
end

local NUMBER, COLOR = values.per_particle(types.number {}), values.per_particle(types.color {})
local TIME = values.per_particle(types.number { min = 0, max = 1 })
local VECTOR = values.per_particle(types.vector { spreads = true })
local SCALE = values.per_particle(types.vector { spreads = true, is_scale = true })
local EASE = types.option { options = { "in", "out", "in_out", "linear" } }
local CURVE_OPTIONS = types.record { { "smooth", types.boolean {} }, { "ease", EASE } }
local KEY_OPTIONS = types.record { { "ease", EASE } }

curves.WAVE = types.record {
  { "offset", values.per_particle(types.number { default = 0, help = "The value that it swings about." }) },
  { "amplitude", values.per_particle(types.number { default = 1, help = "How far it swings." }) },
  { "frequency", values.per_particle(types.number { default = 1, help = "Swings in one life." }) },
  { "phase", values.per_particle(types.number { default = 0, help = "In radians." }) },
}

local function is_timed(key)
  return type(key) == "table" and not getmetatable(key) and #key == 2
end

local function check_options(record, written, reader)
  local named = {}
  for name, value in pairs(written) do
    if type(name) == "string" then named[name] = value end
  end
  return record:check(named, reader)
end

local function check_keys(written, value_field, reader)
  local list = {}
  for index, key in pairs(written) do
    if type(index) ~= "string" then list[index] = key end
  end
  local count = collections.list_length(list)
  if not count or count == 0 or count > MAX_KEYS then reader:fail("needs a list of 1 to %d keys", MAX_KEYS) end

  local keys, eases, latest = {}, {}, 0
  for index, key in ipairs(list) do
    local at = reader:at(written, index)
    if type(key) == "table" and not is_timed(key) and rawget(key, "ease") then
      reader:fail('a key with an ease needs a time, as in { 0.5, value, ease = "out" }')
    end
    if is_timed(key) ~= is_timed(list[1]) then reader:fail("give every key a time, as in { 0.5, value }, or none") end
    if is_timed(key) then
      eases[index] = check_options(KEY_OPTIONS, key, at).ease
    else
      key = { (index - 1) / math.max(count - 1, 1), key }
    end
    keys[index] = { time = TIME:check(key[1], at:at(key, "time")), value = value_field:check(key[2], at) }
    if type(key[1]) == "number" then
      if key[1] < latest then reader:fail("key times must not fall, but %s follows %s", key[1], latest) end
      latest = key[1]
    end
  end
  if #keys < count then value_field:check(list[#keys + 1], reader) end

  local options = check_options(CURVE_OPTIONS, written, reader)
  for index = 2, count do
    keys[index].ease = eases[index - 1]
      or index == count and eases[count]
      or options.ease
      or options.smooth and "in_out"
      or nil
  end
  return { keys = keys, size = value_field.size }
end

--- A key's value, as it was written.
---@param key any
---@return any
function curves.value_of(key)
  if is_timed(key) then return key[2] end
  return key
end

local function holds_vectors(written, params)
  for _, key in ipairs(written) do
    local example, name = values.example(curves.value_of(key))
    local param = name and params and params[name]
    if type(example) == "table" or param and param.kind ~= "number" then return true end
  end
  return false
end

---@type table<table, fun(written: table, reader: mote.TableCursor, vectors: mote.Type?): mote.Curve>
local CHECKS = {
  [Curve] = function(written, reader, vectors)
    return check_keys(written, vectors and holds_vectors(written, reader.params) and vectors or NUMBER, reader)
  end,
  [Gradient] = function(written, reader)
    return check_keys(written, COLOR, reader)
  end,
  [Wave] = function(written, reader)
    local wave = curves.WAVE:check(written, reader)
    wave.size = 1
    return wave
  end,
}

--- Whether it is a curve, a gradient or a wave.
---@param value any
---@return boolean
function curves.is_curve(value)
  return CHECKS[getmetatable(value)] ~= nil
end

--- Checks one by itself, with no field to say what it must hold.
---@param curve table
---@param reader mote.TableCursor
---@return mote.Curve
function curves.check(curve, reader)
  return CHECKS[getmetatable(curve)](curve.written, reader, VECTOR)
end

--- It is checked now, where it is written, and again in its effect, where its params are known.
local function constructor(class)
  ---@param written table
  ---@return table
  return function(written)
    if type(written) ~= "table" then errors.raise("%s: needs a table, not %s", class.__name, errors.show(written)) end
    local curve = setmetatable({ written = written }, class)
    curves.check(curve, TableCursor.new(class.__name))
    return curve
  end
end

curves.curve, curves.gradient, curves.wave = constructor(Curve), constructor(Gradient), constructor(Wave)

local function check_curve(value, reader, vectors)
  local class = getmetatable(value)
  if class ~= Curve and class ~= Wave then reader:refuse("a mote.curve { ... } or a mote.wave { ... }", value) end
  return CHECKS[class](value.written, reader, vectors)
end

curves.curve_field = types.type("curve", function(_, value, reader)
  return check_curve(value, reader)
end)

--- A curve of scales. A number stands for all three axes, and a z that is left out follows the larger of x and y.
curves.vector_curve_field = types.type("curve", function(_, value, reader)
  local curve = check_curve(value, reader, SCALE)
  curve.size = 3
  return curve
end, 3)

curves.gradient_field = types.type("gradient", function(_, value, reader)
  if getmetatable(value) ~= Gradient then reader:refuse("a mote.gradient { ... }", value) end
  return CHECKS[Gradient](value.written, reader)
end)

local function largest_in(value)
  if value.kind == "param" then return math.huge end
  local largest = 0
  for _, inner in ipairs(value.numbers or value.parts or value.options or { value.from, value.to }) do
    largest = math.max(largest, value.numbers and math.abs(inner) or largest_in(inner))
  end
  return largest
end

--- The most that a curve's magnitude can be, on any axis.
---@param curve mote.Curve
---@return number
function curves.largest(curve)
  if not curve.keys then return largest_in(curve.offset) + largest_in(curve.amplitude) end
  local largest = 0
  for _, key in ipairs(curve.keys) do
    largest = math.max(largest, largest_in(key.value))
  end
  return largest
end

--- The keys of a checked curve or gradient, for `sample` in runtime/math/keys.lua.
---@param curve mote.Curve
---@param numbers_of? fun(value: mote.Value): number[]? picks the value of a range, a choice or a param
---@return mote.PlainKey[]? nothing for a wave, or if a key varies and no value is picked for it
function curves.plain_keys(curve, numbers_of)
  local list = {}
  for index, key in ipairs(curve.keys or {}) do
    local time = key.time.numbers or numbers_of and numbers_of(key.time)
    local numbers = key.value.numbers or numbers_of and numbers_of(key.value)
    if not (time and numbers) then return nil end
    list[index] = { time = time[1], numbers = numbers, ease = key.ease }
  end
  return list[1] and list
end

return curves
