--- The types of the fields that say when an emitter gives birth, where an instance may pick its own value.
local curves = require("runtime.effect.schema.curves")
local types = require("runtime.effect.schema.types")
local values = require("runtime.effect.schema.values")

local schedule = {}

--- Whether the CPU can work a checked number out. It knows constants, params, and a range between two of those.
---@param value mote.Value
local function is_simple(value)
  return value.kind ~= "choice" and #values.extremes(value) <= 2
end

local ONLY_SIMPLE = "%s takes a number, a mote.param, or one mote.range between two of those"

--- A number that may be a param or a range.
---@param description table
---@return mote.Type
function schedule.number(description)
  local any = values.per_particle(types.number(description))
  local function check(_, value, reader)
    local checked = any:check(value, reader)
    if not is_simple(checked) then reader:fail(ONLY_SIMPLE, reader.name) end
    return checked
  end
  return setmetatable({ check = check, varies = "schedule" }, { __index = any })
end

local ANY_CURVE = curves.curve_field { help = "Multiplies `rate`, across `duration`. It starts again with each loop." }

local function check_rate_curve(_, value, reader)
  local curve = ANY_CURVE:check(value, reader)
  local numbers = { curve.offset, curve.amplitude, curve.frequency, curve.phase }
  for _, key in ipairs(curve.keys or {}) do
    table.insert(numbers, key.time)
    table.insert(numbers, key.value)
    for _, extreme in ipairs(values.extremes(key.value)) do
      if extreme.numbers and extreme.numbers[1] < 0 then reader:refuse("0 or more at every key", extreme.numbers[1]) end
    end
  end
  for _, number in ipairs(numbers) do
    if not is_simple(number) then reader:fail(ONLY_SIMPLE, "each part of " .. reader.name) end
  end
  local written = reader.table
  if written and (written.duration or math.huge) == math.huge then
    reader:fail("%s runs across `duration`, so give the emitter one that ends", reader.name)
  end
  return curve
end

schedule.RATE_OVER_TIME = setmetatable({ check = check_rate_curve }, { __index = ANY_CURVE })

return schedule
