--- A shock front: sharp outside, and ragged behind.
local noise = require "noise"
local tone = require "tone"

---@type art.Painter
return {
  width = 192,
  shade = function(x, y)
    local radius = math.sqrt(x * x + y * y)
    local rays = noise.fractal(x / radius * 4, y / radius * 4, radius * 1.5, 3)
    local behind = 0.94 + 0.008 * rays - radius
    local wake = math.exp(-math.abs(behind) / (0.06 + 0.025 * tone.clamp(rays + 0.5))) * (0.75 + 0.25 * rays)
    return 1, 1, 1, tone.step(-0.035, 0.01, behind) * wake * tone.step(0.45, 0.8, radius)
  end,
}
