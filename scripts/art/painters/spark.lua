--- A spark in flight, at the top of a long clear strip. Stood on its foot, it flies outwards as it grows.
local tone = require "tone"

---@type art.Painter
return {
  width = 8,
  height = 256,
  shade = function(x, y)
    local head = tone.step(0.1, 1, y)
    return 1, 0.7 + 0.3 * head, 0.4 + 0.6 * head, tone.bell(x, 0.2 + 0.3 * head) * head ^ 2 * tone.step(1, 0.95, y)
  end,
}
