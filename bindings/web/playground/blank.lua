-- A new effect. Change a number or a colour, and the living particles follow.
local mote = require "mote"

return mote.effect {
  params = { power = 1, color = "#ff8a3c" },
  emitters = {
    {
      name = "sparks",
      rate = 200,
      lifetime = mote.range(1, 1.6),
      speed = mote.range(2, mote.param("power", { from = 2, to = 4 })),
      spread = 0.4,
      forces = { mote.force.gravity { 0, -4, 0 } },
      texture = "textures/glow.png",
      blend = "add",
      size = mote.range(0.08, 0.2),
      size_over_life = mote.curve { 1, 1, 0 },
      color = mote.param "color",
      intensity = 5,
    },
  },
}
