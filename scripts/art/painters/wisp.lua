--- Four curls of flame in grey, for a colour ramp. They are brightest inside, so erosion eats them into tongues.
local noise = require "noise"
local tone = require "tone"

---@type art.Painter
return {
  width = 96,
  columns = 2,
  rows = 2,
  levels = 85,
  shade = function(x, y, cell)
    local u = x + 0.28 * noise.fractal(x * 1.3, y * 1.3, cell + 0.4, 2)
    local v = y + 0.28 * noise.fractal(x * 1.3, y * 1.3, cell + 2.1, 2)
    local ridges = 1 - math.abs(noise.fractal(u * 1.5, v * 1.5, cell * 0.9 + 0.6, 3))
    local heat = tone.clamp(1 - (u * u + v * v) ^ 0.7 / 0.9) * (0.3 + 0.7 * tone.clamp(ridges) ^ 1.5)
    return heat, heat, heat, tone.step(0, 0.2, heat) * tone.step(1, 0.8, math.sqrt(x * x + y * y))
  end,
}
