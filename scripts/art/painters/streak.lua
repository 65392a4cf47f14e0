--- A falling drop, blurred by its speed, with its head at the top.
local tone = require "tone"

---@type art.Painter
return {
  width = 8,
  height = 128,
  shade = function(x, y)
    return 1, 1, 1, tone.step(1.1, 0, math.abs(x)) * tone.step(1, 0.8, y) * tone.step(-1.05, 0.7, y)
  end,
}
