-- A portal that stands on y = 0 and faces +Z: a ring of whirling sparks, around a whirlpool that falls away into the dark.
local mote = require "mote"
local vec3 = mote.vec3

local RADIUS, CENTRE = 1.2, vec3(0, 1.4, 0)
local POINTS = 97 -- in a loop of the rim
local RIM, DEPTHS = mote.param "rim", mote.param "depths"
local IN_AND_OUT = mote.gradient { "#ffffff00", "#ffffff", "#ffffff", "#ffffff00" }

local function around(angle, radius)
  return vec3(math.cos(angle), math.sin(angle), 0) * radius
end

-- Each burst is a closed loop, which noise ripples.
local function loop(p)
  local out = around(p.id % POINTS / (POINTS - 1) * 2 * math.pi + 3 * p.age, 1)
  local ripple = mote.math.noise(out * 2 + vec3(0, 0, p.id // POINTS % 64 * 3.7 + 2 * p.age))
  p.position = CENTRE + out * (RADIUS + 0.09 * ripple)
  p.size = p.size * (1 + ripple)
end

local function along_the_rim(p)
  p.velocity = p.velocity + mote.math.cross(vec3(0, 0, 1), p.position - CENTRE) * (1 + 2.5 * math.random())
end

local function whirling(emitter)
  emitter.shape = emitter.shape or mote.shape.ring { inner = RADIUS * 0.85, outer = RADIUS * 0.95 }
  emitter.plane, emitter.offset, emitter.space, emitter.prewarm = "xy", CENTRE, "local", 3
  emitter.forces =
    { mote.force.vortex { position = CENTRE, strength = 6, pull = 5.2, radius = RADIUS }, mote.force.drag(4) }
  emitter.color_over_life = IN_AND_OUT
  return emitter
end

local function power(value)
  return mote.param("power", { from = 0, to = value })
end

return mote.effect {
  params = { power = 1, rim = "#ff8428", depths = "#6038ff" },
  emitters = {
    {
      name = "floor",
      rate = 4,
      prewarm = 1,
      lifetime = 1,
      space = "local",
      align = "ground",
      texture = "textures/glow.png",
      size = 5,
      blend = "add",
      color = RIM,
      intensity = power(0.2),
      color_over_life = IN_AND_OUT,
    },
    whirling {
      name = "void",
      rate = 120,
      lifetime = 1.5,
      shape = mote.shape.disc { radius = RADIUS * 0.9 },
      size = 0.9,
      color = "#080418",
    },
    whirling {
      name = "gas",
      rate = 45,
      lifetime = mote.range(1.5, 3),
      texture = "textures/nebula.png",
      align = "velocity",
      size = mote.range(0.4, 0.7),
      aspect = 2,
      blend = "add",
      color = DEPTHS,
      intensity = power(0.5),
    },
    whirling {
      name = "streams",
      rate = 55,
      lifetime = mote.range(2, 3),
      size = mote.range(0.008, 0.025),
      size_over_life = mote.curve { 1, 0.4 },
      trail = { length = 0.7, width_over_length = mote.curve { 1, 0 } },
      blend = "add",
      color = mote.range(DEPTHS, "#50c8ff"),
      intensity = power(2.5),
    },
    whirling {
      name = "eye",
      rate = 4,
      lifetime = 1,
      shape = mote.shape.point,
      texture = "textures/glow.png",
      size = 0.9,
      blend = "add",
      color = "#80c8ff",
      intensity = power(1.5),
    },
    {
      name = "rim",
      bursts = { { count = POINTS, every = 0.15 } },
      prewarm = 1,
      lifetime = 0.9,
      space = "local",
      ribbon = {},
      look = loop,
      size = 0.045,
      blend = "add",
      color = RIM,
      intensity = power(6),
      color_over_life = IN_AND_OUT,
    },
    {
      name = "sparks",
      rate = power(1800),
      prewarm = 1,
      lifetime = mote.range(0.1, mote.range(0.2, 0.9)),
      plane = "xy",
      space = "local",
      shape = mote.shape.ring { inner = RADIUS, outer = RADIUS + 0.05 },
      offset = CENTRE,
      velocity = mote.range({ -0.3, -0.3, -0.5 }, { 0.3, 0.3, 0.5 }),
      init = along_the_rim,
      forces = { mote.force.gravity { 0, -3, 0 }, mote.force.drag(1.5) },
      colliders = { mote.collider.plane { space = "local", bounce = 0.4 } },
      size = mote.range(0.005, 0.012),
      stretch = 0.06,
      blend = "add",
      color = RIM,
      intensity = 8,
      color_over_life = mote.gradient { "#ffffff", "#ffe0c0", "#ff804000" },
    },
  },
}
