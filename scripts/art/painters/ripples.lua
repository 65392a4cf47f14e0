--- A normal map of smooth ripples that tiles, for heat haze.
local noise = require "noise"

local STEP, STEEPNESS = 1 / 32, 0.22

---@param x number
---@param y number
---@return number
local function height(x, y)
  return noise.tiling(x, y, 1.55, 1) + 0.3 * noise.tiling(2 * x, 2 * y, 3.4, 1)
end

---@type art.Painter
return {
  width = 64,
  shade = function(x, y)
    local right = (height(x - STEP, y) - height(x + STEP, y)) / (2 * STEP) * STEEPNESS
    local up = (height(x, y - STEP) - height(x, y + STEP)) / (2 * STEP) * STEEPNESS
    local length = math.sqrt(right * right + up * up + 1)
    return 0.5 + 0.5 * right / length, 0.5 + 0.5 * up / length, 0.5 + 0.5 / length, 1
  end,
}
