--- A band that is the same all the way across, for rings and tubes: sharp at the top, and fading downwards.
local tone = require "tone"

---@type art.Painter
return {
  width = 4,
  height = 128,
  shade = function(_, y)
    local down = (1 - y) / 2
    return 1, 1, 1, tone.step(0.01, 0.07, down) * tone.clamp((0.98 - down) / 0.9) ^ 2.2
  end,
}
