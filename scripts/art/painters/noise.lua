--- Clouds that tile, for masks and erosion. Each grey is about as common as any other, so erosion goes at an even pace.
local noise = require "noise"

---@type art.Painter
return {
  width = 128,
  shade = function(x, y)
    local u, v = x + 0.06 * noise.tiling(x, y, 1.4, 2), y + 0.06 * noise.tiling(x, y, 2.6, 2)
    local grey = 1 / (1 + math.exp(-3.6 * noise.tiling(u, v, 0.45, 4)))
    return grey, grey, grey, 1
  end,
}
