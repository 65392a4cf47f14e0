--- A rounded cross in a faint halo, which stands for health.
local tone = require "tone"

---@type art.Painter
return {
  width = 48,
  shade = function(x, y)
    local distance = math.min(tone.distance(x, y, -0.45, 0, 0.45, 0), tone.distance(x, y, 0, -0.45, 0, 0.45))
    return 1, 1, 1, tone.step(0.19, 0.13, distance) + 0.15 * tone.step(0.5, 0.1, distance) ^ 2
  end,
}
