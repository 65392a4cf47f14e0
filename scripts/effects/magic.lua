-- A hovering spell: a circle of runes around a bright core, with wisps that spiral into it.
local mote = require "mote"

local CORE = { 0, 1.2, 0 }
local color, accent = mote.param "color", mote.param "accent"
local in_and_out = mote.gradient { "#ffffff00", "#ffffff", "#ffffff00" }

-- Light that stays around the core when the spell moves.
local function light(emitter)
  emitter.space, emitter.offset, emitter.prewarm, emitter.blend = "local", CORE, 4, "add"
  emitter.color_over_life = in_and_out
  return emitter
end

local function power(value)
  return mote.param("power", { from = 0, to = value })
end

return mote.effect {
  params = { power = 1, color = "#9a4cff", accent = "#40d0ff" },
  emitters = {
    light {
      name = "aura",
      rate = 3,
      lifetime = 2,
      texture = "textures/nebula.png",
      angle = mote.range(-3, 3),
      spin = 0.6,
      depth_fade = 0.5,
      size = 2.9,
      size_over_life = mote.curve { 1.1, 0.7 },
      color = color,
      intensity = power(0.5),
    },
    light {
      -- Each fades into the next, and they line up: the picture repeats with every eighth of a turn.
      name = "sigil",
      rate = 0.5,
      lifetime = 4,
      texture = "textures/sigil.png",
      spin = -math.pi / 8,
      size = 2,
      color = color,
      intensity = power(4),
    },
    light {
      name = "wisps",
      rate = 9,
      lifetime = mote.range(1, 1.6),
      texture = "textures/swirl.png",
      angle = mote.range(-math.pi, math.pi),
      spin = mote.range(2.5, 4.5),
      size = mote.range(1.2, 2.2),
      size_over_life = mote.curve { 1, 0.75, 0.25 },
      color = mote.range(color, accent),
      intensity = power(2.5),
    },
    light {
      name = "motes",
      rate = power(45),
      lifetime = mote.range(1.2, 2),
      shape = mote.shape.sphere { radius = 1.1, surface = true },
      forces = {
        mote.force.vortex { position = CORE, axis = { 0, 0, 1 }, strength = 4, radius = 0.6, falloff = 0 },
        mote.force.attract { position = CORE, strength = 4.5, radius = 0.4, falloff = 0 },
        mote.force.drag(3),
      },
      size = mote.range(0.01, 0.022),
      trail = { length = 0.25, points = 10, width_over_length = mote.curve { 0.7, 0 } },
      color = mote.range(color, accent),
      intensity = 6,
    },
    light {
      name = "core",
      rate = 6,
      lifetime = 0.8,
      texture = "textures/glow.png",
      size = mote.range(0.5, 0.7),
      color = accent,
      intensity = power(4),
    },
    light {
      name = "rays",
      rate = 4,
      lifetime = 1,
      texture = "textures/flare.png",
      angle = mote.range(0, 3),
      spin = 0.4,
      size = mote.range(1, 1.7),
      color = "#e0f0ff",
      intensity = power(2),
    },
    {
      name = "glints",
      rate = power(24),
      prewarm = 2,
      lifetime = mote.range(0.8, 1.8),
      shape = mote.shape.sphere { radius = 1.15 },
      offset = CORE,
      speed = mote.range(0.05, 0.25),
      texture = "textures/flare.png",
      size = mote.range(0.08, 0.26),
      size_over_life = mote.wave { offset = 0.7, amplitude = 0.3, frequency = mote.range(2, 4) },
      blend = "add",
      color = mote.range(accent, "#ffffff"),
      color_over_life = in_and_out,
      intensity = 5,
    },
  },
}
