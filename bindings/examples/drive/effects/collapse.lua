-- A stack of crates falls in. The game spawns it once, and it frees itself.
local looks = require "parts.looks"
local mote = require "mote"

return mote.effect {
  priority = 1,
  emitters = {
    {
      name = "soot",
      bursts = { { count = 1 } },
      lifetime = 7,
      align = "ground",
      size = 7,
      color_over_life = mote.gradient { "#080608", "#080608e0", "#08060800" },
      layer = -2,
    },
    looks.glow { name = "flash", bursts = { { count = 1 } }, lifetime = 0.5, size = 16, intensity = 0.9 },
    looks.fire {
      name = "fireball",
      bursts = { { count = 40 } },
      lifetime = mote.range(0.4, 0.9),
      offset = { 0, 1.4, 0 },
      speed = mote.range(3, 13),
      spread = 1.5,
      forces = { mote.force.drag(3.5), mote.force.gravity { 0, 4, 0 } },
      size = mote.range(2, 3.2),
      size_over_life = mote.curve { { 0, 0.4 }, { 0.3, 0.9 }, { 1, 1.1 } },
    },
    looks.sparks {
      name = "embers",
      bursts = { { count = 160 } },
      lifetime = mote.range(0.6, 1.6),
      offset = { 0, 1.4, 0 },
      speed = mote.range(5, 17),
      spread = 1.3,
    },
  },
}
