-- Greets a score. It is white, and the game tints each one.
local mote = require "mote"
local overlay = require "../parts/overlay"

return mote.effect {
  priority = 2,
  max_instances = 6,
  emitters = {
    overlay {
      name = "stars",
      bursts = { { count = 36 } },
      lifetime = mote.range(0.5, 1.1),
      area = { 8, 8, 0 },
      speed = mote.range(50, 210),
      spread = math.pi,
      fall = 110,
      drag = 3.5,
      size = mote.range(5, 11),
      color = mote.range("#ffffff", "#d0d0d0"),
      intensity = 2,
    },
  },
}
