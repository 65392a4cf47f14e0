-- Rises from the foot of the window while the game is paused. Its layer puts it behind the menu's panel.
local mote = require "mote"
local overlay = require "../parts/overlay"

return mote.effect {
  priority = 2,
  emitters = {
    overlay {
      name = "embers",
      rate = 90,
      prewarm = 4,
      lifetime = mote.range(1.5, 4.5),
      area = { 1200, 10, 0 },
      offset = { 0, 12, 0 },
      direction = { 0.25, -1, 0 },
      speed = mote.range(25, 130),
      spread = 0.4,
      fall = -20,
      drag = 0.3,
      size = mote.range(3, 11),
      color = mote.range("#ff5818", "#ffc060"),
      layer = -1,
    },
  },
}
