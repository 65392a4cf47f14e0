--- Paints the blizzard scene's pine, with snow on each tier of its boughs: mote script scripts/art/pine.lua
local atlas = require "atlas"
local noise = require "noise"
local tone = require "tone"

local TIERS = 8

---@type art.Painter
local painter = {
  width = 64,
  height = 128,
  samples = 3,
  levels = 31,
  shade = function(x, y)
    for tier = 1, TIERS do
      local top, width = 0.98 - 0.2 * (tier - 1) ^ 0.97, 0.1 + 0.84 * tier / TIERS
      local down, across = (top - y) / (0.22 + 0.028 * tier), math.abs(x) / width
      local hem = 0.82 + 0.18 * across + 0.1 * noise.smooth(x * 8, tier * 0.77, 0.5)
      if down > 0 and down < hem and across < down ^ 1.25 then
        local snow = tone.step(0.14, 0.24, hem - down + 0.16 * noise.smooth(x * 4, y * 5, 1.5) + 0.07 * x)
        local light = snow * (0.62 + 0.3 * x / width)
        return 0.07 + 0.8 * light, 0.14 + 0.8 * light, 0.22 + 0.85 * light, 1
      end
    end
    return 0.08, 0.09, 0.16, y < 0 and y > -0.98 and math.abs(x) < 0.07 and 1 or 0
  end,
}

atlas(painter):save "../scenes/blizzard/art/pine.png"
