--- A dark plate with round ends and a bright rim, for a number to stand on.
local tone = require "tone"

---@type art.Painter
return {
  width = 192,
  height = 64,
  shade = function(x, y)
    local out = tone.distance(3 * x, y, -2, 0, 2, 0)
    local rim = tone.step(0.78, 0.83, out)
    local grey = 0.14 - 0.05 * y + rim * (0.68 + 0.22 * y)
    return grey, grey, grey, tone.step(0.97, 0.92, out)
  end,
}
