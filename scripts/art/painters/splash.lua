--- Eight frames of a raindrop that lands in the middle of the cell: a crown of droplets over a spreading ripple.
local noise = require "noise"
local tone = require "tone"

---@type art.Painter
return {
  width = 64,
  columns = 4,
  rows = 2,
  samples = 2,
  shade = function(x, y, cell)
    local age, radius = (cell + 0.7) / 8, math.sqrt(x * x + (y / 0.3) ^ 2)
    local front = 0.9 * age ^ 0.6
    local alpha = (tone.bell(radius - front, 0.055) + 0.4 * tone.bell(radius - front + 0.3, 0.06)) * (1 - age) * 0.8
    for drop = 1, 8 do
      local across, up = (drop - 4.5) * 0.26 + 0.15 * noise.hash(drop, 1), 1.6 + 1.9 * noise.hash(drop, 2)
      local before = age * 0.82
      local from, to = up * before * (1 - before), up * age * (1 - age)
      local distance = tone.distance(x, y, across * before, from, across * age, to)
      alpha = alpha + tone.bell(distance, 0.022) * tone.step(0.8, 0.2, age)
    end
    return 1, 1, 1, alpha
  end,
}
