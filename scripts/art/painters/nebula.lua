--- Glowing gas, drawn out into filaments, for adding to a dark sky.
local noise = require "noise"
local tone = require "tone"

---@type art.Painter
return {
  width = 256,
  levels = 127,
  shade = function(x, y)
    local u = x * 1.3 + 0.3 * noise.fractal(x * 1.5, y * 1.5, 0.3, 4)
    local v = y * 1.3 + 0.3 * noise.fractal(x * 1.5, y * 1.5, 2.4, 4)
    local gas = tone.step(-0.8, 1.1, noise.fractal(u * 1.2, v * 1.2, 1.5, 6))
    local filaments = math.exp(-3.5 * math.abs(noise.fractal(u * 0.8, v * 0.8, 3.2, 6)))
    local light = (0.75 * gas + 0.4 * filaments) * tone.step(1.05, -0.1, math.sqrt(x * x + y * y))
    return light, light, light, 1
  end,
}
