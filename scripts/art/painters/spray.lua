--- Four handfuls of white water: strands of froth amid fine drops, all blurred by their fall.
local noise = require "noise"
local tone = require "tone"

---@type art.Painter
return {
  width = 80,
  columns = 2,
  rows = 2,
  shade = function(x, y, cell)
    local radius = math.sqrt(x * x + y * y)
    local strands = noise.fractal(x * 4.5, y * 1.3, cell * 0.9 + 0.3, 3)
    local alpha = 0.45 * tone.step(0.9, -0.1, radius) ^ 2 * tone.clamp(0.5 + strands)
    for drop = 1, 60 do
      local angle, out = noise.hash(cell, drop, 1) * 2 * math.pi, 0.85 * noise.hash(cell, drop, 2) ^ 0.7
      local size = 0.016 + 0.025 * noise.hash(cell, drop, 3) ^ 3
      local distance = math.sqrt((x - out * math.cos(angle)) ^ 2 + ((y - out * math.sin(angle)) * 0.4) ^ 2)
      alpha = alpha + tone.bell(distance, size) * (1 - 0.7 * out)
    end
    return 1, 1, 1, alpha
  end,
}
