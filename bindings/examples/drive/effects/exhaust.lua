-- Puffs from the tailpipe, which points along +Z. The game sets `throttle`.
local looks = require "parts.looks"
local mote = require "mote"

return mote.effect {
  params = { throttle = 0 },
  emitters = {
    looks.smoke {
      name = "fumes",
      rate = mote.param("throttle", { from = 14, to = 40 }),
      lifetime = mote.range(0.7, 1.2),
      direction = { 0, 0.2, 1 },
      speed = mote.param("throttle", { from = 2, to = 5 }),
      spread = 0.2,
      inherit_velocity = 0.5,
      size = mote.range(1, 1.6),
      color = mote.param("throttle", { from = "#c0c8d8", to = "#383c48", at = "birth" }),
      color_over_life = mote.gradient { "#ffffffd0", "#ffffff60", "#ffffff00" },
    },
  },
}
