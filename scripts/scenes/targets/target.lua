-- A bull's-eye with a radius of one metre, and a burst for the scene to set off.
local mote = require "mote"

local TINT = mote.param "tint"

local function part(emitter)
  emitter.bursts, emitter.lifetime, emitter.space = { { count = 1 } }, math.huge, "local"
  return emitter
end

local function disc(size, color)
  return part { sprite = "disc", size = size, color = color, intensity = mote.param("flash", { from = 1.5, to = 5 }) }
end

return mote.effect {
  params = { tint = "#ffffff", flash = 0 },
  emitters = {
    part {
      texture = "../../effects/textures/glow.png",
      size = 7,
      color = TINT,
      intensity = mote.param("flash", { from = 0.6, to = 2 }),
      blend = "add",
    },
    disc(2, TINT),
    disc(1.7, "#101020"),
    disc(1.25, TINT),
    disc(0.95, "#101020"),
    disc(0.5, "#ffffff"),
    {
      name = "burst",
      plane = "xy",
      lifetime = mote.range(0.6, 1.3),
      shape = mote.shape.ring { inner = 0.9, outer = 1 },
      direction = "outward",
      speed = mote.range(3, 8),
      forces = { mote.force.drag(3) },
      stretch = 0.05,
      size = mote.range(0.04, 0.09),
      size_over_life = mote.curve { 1, 1, 0 },
      color = TINT,
      intensity = 6,
      blend = "add",
    },
  },
}
