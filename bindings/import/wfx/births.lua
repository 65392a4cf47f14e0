--- Fits a rate or bursts, and a lifetime, to a group of Wfx's particles, each of which comes back after its life and its
--- delay.
local literal = require("bindings.import.literal")
local statistics = require("bindings.import.wfx.statistics")

local HERTZ, LIFE_PARTS = 60, 3

--- Short lives come round more often than long ones. Where that is more than a small shift, the lifetime is a choice
--- among ranges that each have an equal share of the births.
---@param cycles { life: number, period: number }[]
---@return string lifetime
---@return number mean in steps
local function lifetime_of(cycles)
  local births, lived = 0, 0
  for _, cycle in ipairs(cycles) do
    births, lived = births + 1 / cycle.period, lived + cycle.life / cycle.period
  end
  local life = statistics.interval(cycles, "life")
  local mean = lived / births
  local shift = mean - (life[1] + life[2]) / 2
  if math.abs(shift) < 0.025 * mean then
    return literal.range({ math.max(life[1], 0), life[2] + 2 * shift }, 1 / HERTZ), mean
  end

  table.sort(cycles, function(a, b)
    return a.life < b.life
  end)
  local ranges, from, passed, sum = {}, cycles[1].life, 0, 0
  for index, cycle in ipairs(cycles) do
    passed = passed + LIFE_PARTS / cycle.period / births
    while #ranges < (index == #cycles and LIFE_PARTS or math.min(passed // 1, LIFE_PARTS - 1)) do
      ranges[#ranges + 1] = literal.range({ from, cycle.life }, 1 / HERTZ)
      sum, from = sum + (from + cycle.life) / 2, cycle.life
    end
  end
  return ("mote.choice { %s }"):format(table.concat(ranges, ", ")), sum / LIFE_PARTS
end

---@param emitter mote.ScriptEmitter
---@param group mote.WfxGroup
---@param weight number how many particles each stands for
return function(emitter, group, weight)
  local shown, cycles = 0, {}
  for index, particle in ipairs(group) do
    local steps = particle.life // 1 + 1
    cycles[index] = { life = particle.life, period = steps + particle.delay }
    shown = shown + weight * (steps + math.min(particle.delay, 1)) / cycles[index].period
  end
  local lifetime, mean_life = lifetime_of(cycles)
  local period, _, shortest, longest = statistics.of(cycles, "period")
  local _, _, first, last = statistics.of(group, "delay")
  local count, is_together = literal.number(#group * weight), last - first < 0.1 * period
  if first > 2 then emitter:set("delay", literal.number((is_together and (first + last) / 2 or first) / HERTZ)) end
  if is_together and longest - shortest < 0.02 * period then
    emitter:set("bursts", ("{ { count = %s, every = %s } }"):format(count, literal.number(period / HERTZ)))
  else
    emitter:set("rate", literal.number(shown * HERTZ / mean_life))
    if is_together then
      emitter:set("bursts", ("{ { count = %s } }"):format(count), "they start together, and drift apart")
      emitter:set("capacity", count)
    end
  end
  emitter:set("lifetime", lifetime)
end
