-- A fire spirit, in pixels with Y down: a white heart, a tail of flame, and embers that fall to the ground.
local mote = require "mote"

local GROUND = 478
local FLAME = mote.gradient {
  { 0, "#ffe9b000" },
  { 0.04, "#ffb848" },
  { 0.25, "#ff6c14" },
  { 0.6, "#e0301cd0" },
  { 1, "#7018a000" },
}
local EMBER = mote.gradient { "#fff0c0", "#ffb040", "#ff6018", "#c0200000" }
local FALL = mote.force.gravity { 0, 260, 0 }

local function heat(most)
  return mote.param("heat", { from = 0, to = most })
end

-- Flat light that is thrown out every way.
local function light(emitter)
  emitter.plane, emitter.blend, emitter.spread = "xy", "add", math.pi
  return emitter
end

local function rising(strength)
  return {
    mote.force.gravity { 0, -110, 0 },
    mote.force.turbulence { strength = strength, scale = 70, speed = 0.7 },
    mote.force.turbulence { strength = strength, scale = 22, speed = 1.5 },
    mote.force.drag(2.5),
  }
end

return mote.effect {
  params = { heat = 1 },
  emitters = {
    light {
      name = "halo",
      rate = 10,
      lifetime = 0.6,
      space = "local",
      size = mote.range(220, 320),
      color_over_life = mote.gradient { "#ff601800", "#ff601828", "#ff601800" },
      intensity = heat(0.6),
    },
    light {
      name = "flames",
      rate = 420,
      lifetime = mote.range(0.5, 1.3),
      shape = mote.shape.disc { radius = 9 },
      speed = mote.range(0, 70),
      forces = rising(200),
      size = mote.range(30, 64),
      size_over_life = mote.curve { 0.6, 1, 0.8 },
      color = "#ffffff12",
      color_over_life = FLAME,
      intensity = heat(0.8),
    },
    light {
      name = "threads",
      rate = 5000,
      lifetime = mote.range(0.4, 1.9),
      shape = mote.shape.disc { radius = 8 },
      speed = mote.range(0, 55),
      inherit_velocity = 0.25,
      forces = rising(240),
      size = mote.range(1.5, 2.5),
      stretch = 0.11,
      color = "#ffffff58",
      color_over_life = FLAME,
      intensity = heat(1),
    },
    light {
      name = "embers",
      rate = 22,
      lifetime = mote.range(1.5, 2.6),
      speed = mote.range(40, 260),
      inherit_velocity = 0.3,
      forces = { FALL, mote.force.drag(0.8) },
      colliders = { mote.collider.plane { position = { 0, GROUND, 0 }, normal = { 0, -1, 0 }, kill = true } },
      on_collide = { emit = "splashes", count = 5, event = "landed" },
      size = mote.range(2.5, 4.5),
      trail = { length = 0.14, points = 6, width_over_length = mote.curve { 1, 0 } },
      color_over_life = EMBER,
      intensity = 2,
    },
    {
      name = "splashes",
      plane = "xy",
      lifetime = mote.range(0.2, 0.5),
      direction = { 0, -1, 0 },
      spread = 1,
      speed = mote.range(30, 80),
      forces = { FALL },
      size = 3,
      blend = "add",
      color_over_life = EMBER,
      intensity = 2,
    },
    light {
      name = "heart",
      rate = 40,
      lifetime = 0.25,
      space = "local",
      size = mote.range(26, 44),
      color_over_life = mote.gradient { "#fff0c000", "#fff0c080", "#ffc06000" },
    },
  },
}
