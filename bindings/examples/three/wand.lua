-- Sparks that fall from a moving node, and bounce off whatever is in the depth buffer.
local mote = require "mote"

return mote.effect {
  params = { color = "#ffffff" },
  emitters = {
    {
      rate = 300,
      lifetime = mote.range(1, 2),
      speed = mote.range(0.2, 0.7),
      spread = math.pi,
      forces = { mote.force.gravity { 0, -5, 0 } },
      colliders = { mote.collider.depth { bounce = 0.4, friction = 0.2 } },
      blend = "add",
      size = mote.range(0.015, 0.035),
      size_over_life = mote.curve { 1, 1, 0 },
      color = mote.param "color",
      intensity = 2,
    },
  },
}
