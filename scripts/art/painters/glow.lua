--- A halo. Its tail is much longer than the built-in soft sprite's, which shows its rim when it is large.
local tone = require "tone"

---@type art.Painter
return {
  width = 128,
  shade = function(x, y)
    local radius = math.sqrt(x * x + y * y)
    -- The falloff is in the colour, whose sRGB bytes are finer than alpha's where it is dim.
    local light = tone.clamp(1 - radius) ^ 1.4 / (1 + 4 * radius * radius)
    return light, light, light, 1
  end,
}
