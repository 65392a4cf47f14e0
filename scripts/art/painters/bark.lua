--- Charred wood, with its grain across the picture, and embers in the splits towards the right.
local noise = require "noise"
local tone = require "tone"

---@type art.Painter
return {
  width = 192,
  height = 96,
  levels = 63,
  shade = function(x, y)
    local grain = noise.fractal(x * 2, y * 10, 0.5, 3)
    local split = tone.step(0.2, 0.65, noise.cells(x * 7, y * 4, 1.5) + 0.15 * grain)
    local burnt = tone.step(-0.9, 0.5, x + 0.3 * grain)
    local r, g, b = tone.fire(burnt * (0.1 + 0.75 * split))
    local wood = (0.3 + 0.16 * grain) * (1 - 0.75 * burnt) * (1 - 0.5 * split)
    return r + wood, g + 0.65 * wood, b + 0.45 * wood, 1
  end,
}
