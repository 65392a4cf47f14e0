--- Four wisps of thin smoke, with no outline to give a sprite away.
local noise = require "noise"
local tone = require "tone"

---@type art.Painter
return {
  width = 112,
  columns = 2,
  rows = 2,
  levels = 31,
  shade = function(x, y, cell)
    local u = x + 0.2 * noise.fractal(x * 1.4, y * 1.4, cell + 0.3, 2)
    local v = y + 0.2 * noise.fractal(x * 1.4, y * 1.4, cell + 1.9, 2)
    local here = noise.fractal(u * 1.7, v * 1.7, cell * 0.9 + 0.5, 4)
    local above = noise.fractal(u * 1.7, v * 1.7 + 0.15, cell * 0.9 + 0.5, 4)
    local radius = math.sqrt(x * x + y * y)
    local grey = 0.85 + 0.2 * (here - above) + 0.1 * y
    return grey, grey, grey, tone.step(1.05, -0.25, radius - 0.4 * here) ^ 1.5 * tone.step(1, 0.6, radius)
  end,
}
