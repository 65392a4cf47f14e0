--- One plain number or vector to stand for a checked value, in outlines and on the timeline.
local sample_value = {}

--- A range gives its far end, a choice its first, and a param its default.
---@param value mote.Value|{ kind: "point", value: mote.Value }
---@param effect mote.Effect
---@return number[]
function sample_value.numbers(value, effect)
  if value.numbers then return value.numbers end
  local numbers = {}
  if value.parts then
    for index, part in ipairs(value.parts) do
      numbers[index] = sample_value.number(part, effect)
    end
  elseif value.kind == "param" then
    local param = effect.params[value.name].numbers
    if not value.from then return param end
    for index, from in ipairs(value.from.numbers) do
      numbers[index] = from + (value.to.numbers[index] - from) * param[1]
    end
  else
    return sample_value.numbers(value.value or value.to or value.options[1], effect)
  end
  return numbers
end

---@param value mote.Value
---@param effect mote.Effect
---@return number
function sample_value.number(value, effect)
  return sample_value.numbers(value, effect)[1]
end

--- When an emitter's own births start and end. The end may be math.huge.
---@param emitter mote.EmitterDefinition
---@param effect mote.Effect
---@return number
---@return number
function sample_value.emission(emitter, effect)
  local delay, duration = sample_value.number(emitter.delay, effect), sample_value.number(emitter.duration, effect)
  local last = sample_value.number(emitter.rate, effect) > 0 and duration or 0
  for _, burst in ipairs(emitter.bursts) do
    local times = burst.times and sample_value.number(burst.times, effect) or math.huge
    local repeats = burst.every and sample_value.number(burst.every, effect) * (times - 1) or 0
    last = math.max(last, sample_value.number(burst.time, effect) + repeats)
  end
  return delay, emitter.loop and math.huge or delay + math.min(last, duration)
end

return sample_value
