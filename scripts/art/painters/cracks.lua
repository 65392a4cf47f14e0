--- Cracks that run out from a blow in the middle.
local noise = require "noise"
local tone = require "tone"

---@type art.Painter
return {
  width = 256,
  shade = function(x, y)
    local radius = math.sqrt(x * x + y * y)
    local u, v = x + 0.05 * noise.fractal(x * 7, y * 7, 0.4, 3), y + 0.05 * noise.fractal(x * 7, y * 7, 1.7, 3)
    local seam = noise.smooth(u / radius * 2.3, v / radius * 2.3, radius * 1.6)
    local reach = tone.step(0.95, 0.1, radius - 0.25 * noise.smooth(x * 3, y * 3, 2.5)) * tone.step(1, 0.85, radius)
    return 1, 1, 1, tone.bell(seam * radius, 0.004 + 0.03 * reach) * reach + tone.bell(radius, 0.12)
  end,
}
