--- Values over a particle's life: `mote.curve`, `gradient` and `wave`.
local TableCursor = require("runtime.effect.schema.table_cursor")
local collections = require("runtime.base.collections")
local errors = require("runtime.base.errors")
local types = require("runtime.effect.schema.types")
local values = require("runtime.effect.schema.values")

local curves = {}

local MAX_KEYS = 256

--- A checked curve or gradient has keys, and a wave has the other four.
---@class mote.Curve
---@field keys? { time: mote.Value, value: mote.Value }[]
---@field smooth? boolean
---@field offset? mote.Value
---@field amplitude? mote.Value
---@field frequency? mote.Value
---@field phase? mote.Value

local Curve, Gradient, Wave = { __name = "mote.curve" }, { __name = "mote.gradient" }, { __name = "mote.wave" }

local NUMBER, COLOR = values.per_particle(types.number {}), values.per_particle(types.color {})
local TIME = values.per_particle(types.number { min = 0, max = 1 })
local CURVE_OPTIONS = types.record { { "smooth", types.boolean {} } }

curves.WAVE = types.record {
  { "offset", values.per_particle(types.number { default = 0, help = "The value that it swings about." }) },
  { "amplitude", values.per_particle(types.number { default = 1, help = "How far it swings." }) },
  { "frequency", values.per_particle(types.number { default = 1, help = "Swings in one life." }) },
  { "phase", values.per_particle(types.number { default = 0, help = "In radians." }) },
}

local function is_timed(key)
  return type(key) == "table" and not getmetatable(key) and #key == 2
end

local function check_keys(written, value_field, reader)
  local list, named = {}, {}
  for key, value in pairs(written) do
    (type(key) == "string" and named or list)[key] = value
  end
  local count = collections.list_length(list)
  if not count or count == 0 or count > MAX_KEYS then reader:fail("needs a list of 1 to %d keys", MAX_KEYS) end

  local keys, latest = {}, 0
  for index, key in ipairs(list) do
    local at = reader:at(written, index)
    if is_timed(key) ~= is_timed(list[1]) then reader:fail("give every key a time, as in { 0.5, value }, or none") end
    if not is_timed(key) then key = { (index - 1) / math.max(count - 1, 1), key } end
    keys[index] = { time = TIME:check(key[1], at:at(key, "time")), value = value_field:check(key[2], at) }
    if type(key[1]) == "number" then
      if key[1] < latest then reader:fail("key times must not fall, but %s follows %s", key[1], latest) end
      latest = key[1]
    end
  end
  if #keys < count then value_field:check(list[#keys + 1], reader) end
  return { keys = keys, smooth = CURVE_OPTIONS:check(named, reader).smooth }
end

local CHECKS = {
  [Curve] = function(written, reader)
    return check_keys(written, NUMBER, reader)
  end,
  [Gradient] = function(written, reader)
    return check_keys(written, COLOR, reader)
  end,
  [Wave] = function(written, reader)
    return curves.WAVE:check(written, reader)
  end,
}

--- It is checked now, where it is written, and again in its effect, where its params are known.
local function constructor(class)
  ---@param written table
  ---@return table
  return function(written)
    if type(written) ~= "table" then errors.raise("%s: needs a table, not %s", class.__name, errors.show(written)) end
    CHECKS[class](written, TableCursor.new(class.__name))
    return setmetatable({ written = written }, class)
  end
end

curves.curve, curves.gradient, curves.wave = constructor(Curve), constructor(Gradient), constructor(Wave)

curves.curve_field = types.type("curve", function(_, value, reader)
  local class = getmetatable(value)
  if class ~= Curve and class ~= Wave then reader:refuse("a mote.curve { ... } or a mote.wave { ... }", value) end
  return CHECKS[class](value.written, reader)
end)

curves.gradient_field = types.type("gradient", function(_, value, reader)
  if getmetatable(value) ~= Gradient then reader:refuse("a mote.gradient { ... }", value) end
  return CHECKS[Gradient](value.written, reader)
end)

--- The most that a curve's magnitude can be.
---@param curve mote.Curve
---@return number
function curves.largest(curve)
  if not curve.keys then return values.largest(curve.offset) + values.largest(curve.amplitude) end
  local largest = 0
  for _, key in ipairs(curve.keys) do
    largest = math.max(largest, values.largest(key.value))
  end
  return largest
end

return curves
