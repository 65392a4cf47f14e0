--- A comic's jagged star, with a dark outline and a bright heart.
local noise = require "noise"
local tone = require "tone"

local POINTS = 11

--- Corners go from a point to a notch and back.
---@param index integer
---@return number x
---@return number y
local function corner(index)
  local angle, roll = index / POINTS * math.pi, noise.hash(index % (2 * POINTS), 5)
  local radius = index % 2 == 0 and 0.74 + 0.24 * roll or 0.48 + 0.06 * roll
  return radius * math.cos(angle), radius * math.sin(angle)
end

---@type art.Painter
return {
  width = 160,
  samples = 3,
  levels = 31,
  shade = function(x, y)
    local index = math.floor(math.atan(y, x) / math.pi * POINTS)
    local ax, ay = corner(index)
    local bx, by = corner(index + 1)
    local out = (x * (by - ay) - y * (bx - ax)) / (ax * by - ay * bx)
    local grey = out > 0.9 and 0.3 or out > 0.72 and 1 or 0.8
    return grey, grey, grey, tone.step(1.001, 1, out)
  end,
}
