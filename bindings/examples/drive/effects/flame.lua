-- The flamethrower, which points along -Z. The game sets `trigger`, and burns what is near each "scorch" event.
local looks = require "parts.looks"
local mote = require "mote"

local function while_firing(rate)
  return mote.param("trigger", { from = 0, to = rate })
end

local function jet(emitter)
  emitter.direction, emitter.inherit_velocity = { 0, 0, -1 }, 1
  return emitter
end

return mote.effect {
  priority = 1,
  params = { trigger = 0 },
  emitters = {
    looks.glow(jet {
      name = "light",
      rate = while_firing(10),
      lifetime = 0.55,
      offset = { 0, -0.9, 0 },
      speed = 16,
      forces = { mote.force.drag(1.5) },
      size = 9,
      intensity = 0.22,
    }),
    looks.fire(jet {
      name = "fire",
      rate = while_firing(150),
      lifetime = mote.range(0.45, 0.75),
      speed = mote.range(17, 21),
      spread = 0.09,
      forces = { mote.force.drag(1.5), mote.force.gravity { 0, 2, 0 } },
      size = mote.range(2.2, 3.2),
      size_over_life = mote.curve { { 0, 0.15 }, { 0.4, 0.65 }, { 1, 1.1 } },
      on_collide = { event = "scorch", chance = 0.5 },
    }),
    looks.sparks(jet {
      name = "drips",
      rate = while_firing(40),
      lifetime = mote.range(0.5, 1),
      speed = mote.range(10, 22),
      spread = 0.2,
    }),
  },
}
