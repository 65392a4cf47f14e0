-- Where the car meets a wall, whose normal is +Z. The game sets `scrape`, and emits a shower for each blow.
local looks = require "parts.looks"
local mote = require "mote"

return mote.effect {
  priority = 1,
  params = { scrape = 0 },
  emitters = {
    looks.sparks {
      name = "sparks",
      rate = mote.param("scrape", { from = 0, to = 500 }),
      lifetime = mote.range(0.3, 0.9),
      offset = { 0, 0.6, 0.1 },
      direction = { 0, 1, 0.7 },
      speed = mote.range(2, 11),
      spread = 1.3,
      on_birth = { emit = "flash", chance = 0.04 },
    },
    looks.glow { name = "flash", lifetime = 0.2, size = 5, intensity = 0.5 },
  },
}
