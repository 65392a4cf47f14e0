--- The wake of a blade, with its head at the left: solid along the tip's path at the top, and frayed behind and below.
local noise = require "noise"
local tone = require "tone"

---@type art.Painter
return {
  width = 256,
  height = 128,
  shade = function(x, y)
    local behind, inward = (x + 1) / 2, (1 - y) / 2
    local strands = noise.fractal(behind * 1.2, inward * 13, 0.5, 3)
    local depth = 0.95 * tone.step(-0.06, 0.16, behind) * (1 - behind) ^ 0.8 + 0.01
    local body = tone.clamp(1 - inward / depth + 0.3 * strands) ^ 2 * tone.clamp(0.75 + 0.7 * strands)
    local ends = tone.step(0, 0.04, behind) * tone.step(0, 0.03, inward) * tone.step(1, 0.85, inward)
    return 1, 1, 1, body * ends
  end,
}
