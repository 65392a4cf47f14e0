-- A beam from its own node to the one that is bound as "target", which may both move:
-- `world:spawn("mote:beam", { node = muzzle, nodes = { target = enemy } })`. It fires until it is stopped.
local mote = require "mote"
local cross, distance, mix, normalize = mote.math.cross, mote.math.distance, mote.math.mix, mote.math.normalize
local smoothstep, vec2, vec3 = mote.math.smoothstep, mote.vec2, mote.vec3

local POINTS, COIL_POINTS = 24, 96
local COLOR, ACCENT = mote.param "color", mote.param "accent"

-- Each copy of a lasting part fades into the next, so that `stop` ends it.
local RELAY = mote.gradient { { 0, "#ffffff00" }, { 0.25, "#ffffff" }, { 0.75, "#ffffff" }, { 1, "#ffffff00" } }

-- Where it ends, in world space. An unbound name gives the origin.
local function target(env)
  if distance(env.nodes.target, env.origin) > 1e-4 then return env.nodes.target end
  return env.to_world(env.params.reach)
end

-- A little short of the end, so that a wall there does not cut it in half.
local function at_target(p, env)
  p.position = target(env) + normalize(env.origin - target(env)) * 0.15
end

local function straight(p, env)
  p.position = mix(env.origin, target(env), p.id % POINTS / (POINTS - 1))
end

-- Two strands wind around it, and close in on it at both ends.
local function coiled(p, env)
  local along, span = p.id % COIL_POINTS / (COIL_POINTS - 1), target(env) - env.origin
  local side = normalize(cross(span, vec3(0.01, 1, 0.02)))
  local up = normalize(cross(side, span))
  local turn = along * math.min(mote.math.length(span) * 3.5, 45) - env.time * 14 + p.id // COIL_POINTS % 2 * math.pi
  local wander = 1 + 0.5 * mote.math.noise(along * 9 - env.time * 6, p.id // COIL_POINTS % 2 * 7.5, 0.5)
  local radius = env.params.width * 0.36 * wander * smoothstep(0, 0.12, along) * smoothstep(0, 0.12, 1 - along)
  p.position = env.origin + span * along + (side * math.cos(turn) + up * math.sin(turn)) * radius
end

-- The noise is laid out in metres, so a longer beam does not stretch it.
local function plasma(_, px, env)
  local gone, across = distance(px.position, env.origin), px.uv.y * 2 - 1
  local slow = px:sample("noise", vec2(gone * 0.22 - env.time * 2, across * 0.3 + env.time * 0.2)).r
  local fast = px:sample("noise", vec2(gone * 0.13 - env.time * 2.7, across * 0.7 + 0.4)).r
  local swell = (0.3 + 0.7 * smoothstep(0, 0.7, gone)) * (0.94 + 0.06 * math.sin(gone * 4 - env.time * 45))
  local inside = 1 - math.abs(across) / swell
  local heat = inside * (0.4 + 0.3 * slow + 0.2 * fast) + 0.35 * smoothstep(0.78, 1, inside)
  local cover = 0.98
    * smoothstep(0.08, 0.3, inside * (0.12 + 0.6 * slow + 0.4 * fast) + 0.3 * smoothstep(0.6, 0.9, inside))
  local color = mix(env.params.color, env.params.accent, smoothstep(0.5, 0.85, heat))
  -- With this alpha, two copies that fade into each other cover as much as one.
  return mote.color(color.r, color.g, color.b, 1 - (1 - cover) ^ px.color.a), 0.25 + 7 * heat ^ 3
end

local function splash_back(p, env)
  p.position = target(env)
  p.velocity = p.velocity + normalize(env.origin - p.position) * 2
end

return mote.effect {
  params = {
    width = 0.8,
    color = "#6820ff",
    accent = "#70b8ff",
    sparks = 1,
    reach = { 6, 0, 0 }, -- where it ends while no target is bound, in its own frame
  },
  emitters = {
    {
      name = "beam",
      bursts = { { count = POINTS, every = 0.15 } },
      lifetime = 0.2,
      ribbon = {},
      look = straight,
      sprite = "square",
      size = mote.param "width",
      color_over_life = RELAY,
      textures = { noise = "textures/noise.png" },
      pixel = plasma,
    },
    {
      name = "coils",
      bursts = { { count = COIL_POINTS, every = 0.15 }, { count = COIL_POINTS, time = 0.001, every = 0.15 } },
      lifetime = 0.2,
      ribbon = {},
      look = coiled,
      size = mote.param("width", { from = 0, to = 0.035 }),
      color = ACCENT,
      intensity = 3,
      color_over_life = RELAY,
    },
    {
      name = "muzzle",
      rate = 30,
      lifetime = 0.16,
      space = "local",
      texture = "textures/flare.png",
      angle = mote.range(-0.3, 0.3),
      size = mote.param("width", { from = 0, to = 2.2 }),
      size_over_life = mote.curve { 0.6, 1 },
      blend = "add",
      color = ACCENT,
      intensity = 2,
      color_over_life = RELAY,
    },
    {
      name = "splash",
      rate = 70,
      lifetime = mote.range(0.14, 0.26),
      look = at_target,
      texture = "textures/wisp.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      angle = mote.range(-3.14, 3.14),
      pivot = { 0, -0.3 },
      aspect = mote.range(1.8, 3),
      size = mote.param("width", { from = 0, to = 0.7 }),
      size_over_life = mote.curve { 0.3, 1, ease = "out" },
      color_ramp = mote.gradient { "#606060", "#ffffff" },
      erode = { softness = 0.3 },
      color = COLOR,
      intensity_over_life = mote.curve { 8, 1, ease = "out" },
    },
    {
      name = "pulses",
      rate = 7,
      lifetime = 0.3,
      look = at_target,
      texture = "textures/ring.png",
      angle = mote.range(-3, 3),
      depth_fade = 0.2,
      size = mote.param("width", { from = 0, to = 2 }),
      size_over_life = mote.curve { 0.2, 1, ease = "out" },
      color = ACCENT,
      color_over_life = mote.gradient { "#ffffff", "#ffffff00", ease = "out" },
      intensity = 2,
    },
    {
      name = "star",
      rate = 30,
      lifetime = 0.12,
      look = at_target,
      texture = "textures/flare.png",
      angle = mote.range(-3, 3),
      size = mote.param("width", { from = 0, to = 3 }),
      blend = "add",
      color = ACCENT,
      intensity = 2,
      color_over_life = RELAY,
    },
    {
      name = "sparks",
      rate = mote.param("sparks", { from = 0, to = 160 }),
      lifetime = mote.range(0.2, 0.7),
      speed = mote.range(1.5, 6),
      spread = math.pi,
      init = splash_back,
      forces = { mote.force.drag(2.5), mote.force.gravity { 0, -6, 0 } },
      stretch = 0.03,
      size = mote.range(0.012, 0.026),
      color = mote.range(COLOR, ACCENT),
      intensity = 8,
      color_over_life = mote.gradient { "#ffffff", "#ffffff", "#ffffff00" },
    },
    {
      name = "glow",
      bursts = { { count = 1, every = 0.15 } },
      lifetime = 0.2,
      look = at_target,
      texture = "textures/glow.png",
      depth_fade = 0.3,
      size = mote.param("width", { from = 0, to = 3.5 }),
      blend = "add",
      color = COLOR,
      intensity = mote.range(1.3, 1.7),
      color_over_life = RELAY,
      light = { intensity = 2, range = 6, most = 2 },
    },
  },
}
