-- A bull's-eye with a radius of one metre, and a burst of confetti for the scene to set off.
local mote = require "mote"

local TINT = mote.param "tint"

local function part(emitter)
  emitter.bursts, emitter.lifetime, emitter.space = { { count = 1 } }, math.huge, "local"
  return emitter
end

local function face(frame, color)
  return part {
    texture = "art/target.png",
    atlas = { columns = 2 },
    frame = frame,
    size = mote.param("flash", { from = 2.38, to = 2.55 }),
    color = color,
    intensity = mote.param("flash", { from = 1, to = 1.5 }),
  }
end

return mote.effect {
  params = { tint = "#ffffff", flash = 0 },
  emitters = {
    part {
      texture = "../../effects/textures/glow.png",
      size = 6,
      color = TINT,
      intensity = mote.param("flash", { from = 0.25, to = 1 }),
      blend = "add",
    },
    face(0, "#ffffff"),
    face(1, TINT),
    {
      name = "burst",
      plane = "xy",
      lifetime = mote.range(0.8, 1.6),
      shape = mote.shape.ring { inner = 0.9, outer = 1 },
      direction = "outward",
      speed = mote.range(2, 14),
      forces = { mote.force.drag(3.5), mote.force.gravity { 0, -4, 0 } },
      sprite = "square",
      angle = mote.range(0, 6),
      spin = mote.range(-9, 9),
      size = mote.range(0.16, 0.3),
      size_over_life = mote.curve { 1, 1, 1, 0 },
      scale_over_life = mote.curve { { 1, 0.6, 1 }, { 1, 0.1, 1 }, { 1, 0.6, 1 }, { 1, 0.1, 1 }, { 1, 0.6, 1 } },
      color = mote.choice { TINT, TINT, "#ffd040", "#fff4e0" },
    },
  },
}
