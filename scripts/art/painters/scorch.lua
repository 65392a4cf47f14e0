--- The mark of a blast: solid in the middle, with ragged rays.
local noise = require "noise"
local tone = require "tone"

---@type art.Painter
return {
  width = 160,
  shade = function(x, y)
    local radius = math.sqrt(x * x + y * y)
    local rays = noise.fractal(x / radius * 3.2, y / radius * 3.2, radius * 0.8, 3)
    local grain = noise.fractal(x * 6, y * 6, 1.3, 3)
    return 1, 1, 1, tone.step(0.9, 0.2, radius * (1 - 0.35 * rays) + 0.07 * grain) * tone.step(1, 0.8, radius)
  end,
}
