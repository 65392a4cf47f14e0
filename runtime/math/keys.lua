--- Reads a curve or a gradient on the CPU, as shaders/table/record.glsl does on the GPU.
local keys = {}

--- An ease blends a slow start, `u²`, with a slow end, `u (2 - u)`. The share of the second is `bias + slope * u`.
---@type table<string, { bias: number, slope: number }>
keys.EASES = {
  ["in"] = { bias = 0, slope = 0 },
  out = { bias = 1, slope = 0 },
  in_out = { bias = 0, slope = 1 },
  linear = { bias = 0.5, slope = 0 },
}

--- A key whose time and value are known.
---@class mote.PlainKey
---@field time number
---@field numbers number[]
---@field ease? string of the segment that ends at this key

--- The start of a curve's segment, and one over its length. A segment of no length is a jump, and starts just early
--- enough to have happened at its own time.
---@param from number
---@param to number
---@return number start
---@return number rate
function keys.segment(from, to)
  if to > from then return from, 1 / (to - from) end
  return from - 1e-6, 1e7
end

--- As in shaders/library/ease.glsl.
local function ease_by(u, ease)
  return u * (u + 2 * (1 - u) * (ease.bias + ease.slope * u))
end

--- The value at `t`, as a new list. It holds still before the first key and after the last. NaN counts as before.
---@param list mote.PlainKey[]
---@param t number
---@return number[]
function keys.sample(list, t)
  local reached = 0
  while list[reached + 1] and list[reached + 1].time <= t do
    reached = reached + 1
  end
  local from, to = list[math.max(reached, 1)], reached > 0 and list[reached + 1]
  local share = to and (t - from.time) / (to.time - from.time) or 0.0
  if to and to.ease then share = ease_by(share, keys.EASES[to.ease]) end
  local blended = {}
  for index, number in ipairs(from.numbers) do
    blended[index] = number + ((to or from).numbers[index] - number) * share
  end
  return blended
end

return keys
