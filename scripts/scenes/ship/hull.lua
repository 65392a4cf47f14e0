-- The ship itself: one endless particle that turns with its node, nose along +X.
local mote = require "mote"

return mote.effect {
  params = { bank = 0.5 }, -- 0 is hard right, and 1 hard left
  emitters = {
    {
      name = "hull",
      bursts = { { count = 1 } },
      lifetime = math.huge,
      space = "local",
      plane = "xy",
      texture = "../../effects/textures/ship.png",
      atlas = { columns = 3, rows = 3 },
      frame = mote.param("bank", { from = 8.5, to = 0.5 }),
      size = 3,
      layer = 1,
    },
  },
}
