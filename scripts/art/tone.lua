--- Turns distances and heat into coverage and colour.
local tone = {}

---@param value number
---@return number value from 0 to 1
function tone.clamp(value)
  return value < 0 and 0 or value > 1 and 1 or value
end

--- Eases from 0 at `from` to 1 at `to`, which may be the lesser.
---@param from number
---@param to number
---@param value number
---@return number
function tone.step(from, to, value)
  local t = tone.clamp((value - from) / (to - from))
  return t * t * (3 - 2 * t)
end

--- 1 at no distance, and about a third at `width`.
---@param distance number
---@param width number
---@return number
function tone.bell(distance, width)
  return math.exp(-(distance / width) ^ 2)
end

--- From a point to the segment between a and b.
---@param x number
---@param y number
---@param ax number
---@param ay number
---@param bx number
---@param by number
---@return number
function tone.distance(x, y, ax, ay, bx, by)
  local dx, dy = bx - ax, by - ay
  local along = tone.clamp(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy))
  return math.sqrt((x - ax - dx * along) ^ 2 + (y - ay - dy * along) ^ 2)
end

local FIRE = {
  { 0, 0, 0 },
  { 0.5, 0.07, 0.01 },
  { 0.9, 0.27, 0.03 },
  { 1, 0.5, 0.07 },
  { 1, 0.7, 0.18 },
  { 1, 0.86, 0.42 },
  { 1, 0.97, 0.8 },
}

--- The sRGB colour of fire.
---@param heat number from 0, which is black, to 1, which is nearly white
---@return number r
---@return number g
---@return number b
function tone.fire(heat)
  local place = 1 + tone.clamp(heat) * (#FIRE - 1)
  local index = math.min(math.floor(place), #FIRE - 1)
  local a, b, t = FIRE[index], FIRE[index + 1], place - index
  return a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t, a[3] + (b[3] - a[3]) * t
end

return tone
