--- Sixteen frames of a ball of fire that cools to soot, on its lumps first and in its creases last.
local look_through = require "cloud"
local noise = require "noise"
local tone = require "tone"

---@type art.Painter
return {
  width = 128,
  columns = 4,
  rows = 4,
  levels = 51,
  shade = function(x, y, cell)
    local age, radius = cell / 15, math.sqrt(x * x + y * y)
    local cloud = { seed = 1.23, roll = age, softness = 0.1 + 0.16 * age, density = 36 - 22 * age }
    local light, crease, alpha = look_through(cloud, x * 0.95, y * 0.95)
    local mottle = noise.fractal(x * 3, y * 3, age, 3)
    local folds = (crease - 0.16) * (1.2 + 2 * age) + (0.75 - light) * 0.55
    local heat = 1.08 - 1.2 * age + folds - 0.55 * radius ^ 2 + 0.1 * mottle
    local r, g, b = tone.fire(heat * tone.step(1, 0.8, age))
    local soot = (0.02 + 0.25 * light ^ 1.5) * tone.step(0.25, -0.3, heat) + 0.05 * tone.step(0.4, 0.1, heat)
    return r + soot, g + soot * 0.94, b + soot * 0.9, alpha * tone.step(1, 0.9, radius)
  end,
}
