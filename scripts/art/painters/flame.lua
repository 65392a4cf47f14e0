--- A tongue of flame in 32 frames that loop.
local noise = require "noise"
local tone = require "tone"

local smooth = noise.smooth

---@type art.Painter
return {
  width = 80,
  height = 128,
  columns = 8,
  rows = 4,
  levels = 63,
  shade = function(x, y, cell)
    -- Each layer of noise climbs a whole number of periods in the loop.
    local climb, rise = cell / 32 * noise.PERIOD, (y + 1) / 2
    local across = x
      + (0.06 + 0.5 * rise) * smooth(x * 0.8 + 0.3, rise * 2.3 - climb, 0.4)
      + (0.04 + 0.2 * rise) * smooth(x * 2.1, rise * 4.6 - 2 * climb, 1.7)
      + 0.05 * rise * smooth(x * 4.7, rise * 9 - 3 * climb, 3.3)
    local licks = smooth(across * 2.9 + 1.2, rise * 1.9 - climb, 2.6)
    local grain = smooth(across * 6.5, rise * 3.2 - 2 * climb, 0.9)
    local fuel = 0.9 - rise - (1.1 + 2.6 * rise) * across ^ 2 + (0.5 * licks + 0.2 * grain) * (0.4 + 0.5 * rise)
    fuel = fuel - 0.9 * tone.step(0.3, -0.1, rise) - 0.3 * tone.step(0.75, 1, rise)
    -- A flame is a sheet, which is brightest where it is seen edge on.
    local sheet = tone.bell(fuel - 0.09, 0.08) * tone.step(0.1, 0.4, rise)
    local r, g, b = tone.fire(0.35 + 0.66 * fuel + 0.13 * sheet + 0.09 * grain)
    local alpha = tone.step(-0.02, 0.08, fuel) * (0.3 + 0.9 * fuel + 0.4 * sheet)
    return r, g, b, alpha * tone.step(0, 0.25, rise) * tone.step(1, 0.85, math.abs(x))
  end,
}
