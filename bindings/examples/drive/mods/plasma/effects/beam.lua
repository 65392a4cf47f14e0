-- Takes the place of "base:flame", so it keeps that effect's terms: the param `trigger`, and the event "scorch".
local mote = require "mote"

local COOLING = mote.gradient { "#80f0ff", "#10a0ff", "#1050ff", "#3010ff00" }

local function jet(rate, emitter)
  emitter.rate = mote.param("trigger", { from = 0, to = rate })
  emitter.direction, emitter.inherit_velocity = { 0, 0, -1 }, 1
  emitter.color_over_life, emitter.layer = COOLING, 2
  return emitter
end

return mote.effect {
  priority = 1,
  params = { trigger = 0 },
  emitters = {
    jet(16, {
      name = "light",
      lifetime = 0.5,
      offset = { 0, -0.9, 0 },
      speed = 18,
      blend = "add",
      align = "ground",
      size = 6,
      intensity = 0.3,
    }),
    jet(70, {
      name = "arcs",
      lifetime = mote.range(0.4, 0.6),
      speed = mote.range(20, 24),
      spread = 0.07,
      forces = { mote.force.turbulence { strength = 130, scale = 1.6, speed = 5 } },
      size = mote.range(0.1, 0.3),
      trail = { length = 0.16, points = 8, width_over_length = mote.curve { 1, 0 } },
      intensity = 4,
      on_collide = { event = "scorch", emit = "splash", count = 4, inherit = { normal = true } },
    }),
    jet(0, {
      name = "splash",
      lifetime = mote.range(0.2, 0.5),
      speed = mote.range(3, 10),
      spread = math.pi,
      size = 0.12,
      stretch = 0.04,
      intensity = 4,
    }),
  },
}
