--- Four puffs, lit from above.
local look_through = require "cloud"
local noise = require "noise"
local tone = require "tone"

---@type art.Painter
return {
  width = 160,
  columns = 2,
  rows = 2,
  levels = 127,
  shade = function(x, y, cell)
    local edge = tone.step(1, 0.8, math.sqrt(x * x + y * y))
    local u = x * 0.92 + 0.06 * noise.fractal(x * 2.2, y * 2.2, cell + 0.3, 3)
    local v = y * 0.92 + 0.06 * noise.fractal(x * 2.2, y * 2.2, cell + 1.8, 3)
    local light, _, alpha = look_through({ seed = 0.4 + cell * 0.83, roll = 0, softness = 0.26, density = 11 }, u, v)
    local grey = 0.36 + 0.64 * light ^ 1.5
    return grey, grey, grey, alpha * edge
  end,
}
