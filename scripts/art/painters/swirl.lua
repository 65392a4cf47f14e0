--- A wisp that curls anticlockwise around the middle, to a bright head.
local noise = require "noise"
local tone = require "tone"

---@type art.Painter
return {
  width = 192,
  shade = function(x, y)
    local radius, along = math.sqrt(x * x + y * y), math.atan(y, x) / (2 * math.pi) + 0.5
    local off = radius - (0.9 - 0.3 * along ^ 1.5)
    local strands = noise.fractal(along * 4, off * 20, 0.5, 3)
    local body = tone.step(0.15, 0.9, along) * tone.step(0.98, 0.9, along)
    local haze = 0.4 * tone.bell(off + 0.03, 0.075) * tone.clamp(0.5 + 0.8 * strands)
    return 1, 1, 1, body ^ 2 * (tone.bell(off + 0.008 * strands, 0.005 + 0.008 * body) + haze)
  end,
}
