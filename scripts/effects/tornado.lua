-- A tornado, ten metres tall, that stands on y = 0 and goes wherever its node goes.
local mote = require "mote"
local mix, normalize, smoothstep = mote.math.mix, mote.math.normalize, mote.math.smoothstep

local HEIGHT, CLIMB = 10, 5 -- metres, and the seconds that the air takes to rise through them
local DRAG, CORE = 3, 6
local UPDRAUGHT = DRAG * HEIGHT / CLIMB

-- Within its radius, a vortex with drag settles into a spiral: `turning` is in radians a second, and the distance from
-- the axis grows by the share `widening` each second.
local function spiral(turning, widening, lift)
  return mote.force.vortex {
    radius = CORE,
    strength = CORE * turning * (DRAG + 2 * widening),
    pull = CORE * (turning ^ 2 - widening * (DRAG + widening)),
    lift = lift,
  }
end

local function air(vortex, roughness)
  return { vortex, mote.force.drag(DRAG), mote.force.turbulence { strength = roughness, scale = 1.5, space = "local" } }
end

-- The forces keep a straight axis. This bends it, and lights one side as the camera sees it, so that the funnel is round.
local function bend_and_shade(p, env)
  local up = p.position.y / HEIGHT
  local sight = normalize(env.to_local(env.camera))
  local side = (p.position.x * sight.z - p.position.z * sight.x) / (0.35 + 2.2 * up * up)
  local light = mix(0.5, 1.15, smoothstep(-1, 1, side)) * mix(1, 0.62, smoothstep(0.45, 1, up))
  p.color = p.color * mote.color(light, light, light, 1)
  local sway = mote.vec3(math.sin(up * 5 - env.time * 0.9), 0, math.cos(up * 4 - env.time * 0.7))
  p.position = p.position + sway * (env.params.sway * smoothstep(0, 0.5, up) * (1.25 - up))
end

local function amount(rate)
  return mote.param("density", { from = 0, to = rate })
end

local function puffs(texture, emitter)
  emitter.texture, emitter.atlas, emitter.frame = texture, { columns = 2, rows = 2 }, mote.range(0, 4)
  emitter.space, emitter.prewarm, emitter.lit, emitter.light_wrap = "local", CLIMB, true, 1
  emitter.angle, emitter.sort, emitter.depth_fade = mote.range(-0.3, 0.3), "depth", 0.5
  return emitter
end

return mote.effect {
  params = {
    density = 1,
    debris = 1,
    sway = 1.3, -- metres
    color = "#c8c4c0",
    dust = "#a08c74", -- try white over water or snow
  },
  emitters = {
    puffs("textures/smoke.png", {
      name = "cloud",
      rate = amount(50),
      lifetime = CLIMB,
      shape = mote.shape.ring { inner = 1.5, outer = 6 },
      offset = mote.range({ 0, HEIGHT, 0 }, { 0, HEIGHT + 1.4, 0 }),
      forces = air(spiral(0.7, 0.03, 0), 1),
      size = mote.range(2.6, 4.2),
      aspect = 0.6,
      color = mote.param "color",
      intensity = mote.range(0.2, 0.42),
      color_over_life = mote.gradient { "#ffffff00", "#ffffffb0", "#ffffffb0", "#ffffff00" },
    }),
    puffs("textures/smoke.png", {
      name = "funnel",
      rate = amount(170),
      lifetime = CLIMB,
      shape = mote.shape.ring { inner = 0.12, outer = 0.22 },
      velocity = { 0, HEIGHT / CLIMB, 0 },
      forces = air(spiral(4, 0.6, UPDRAUGHT), 0.3),
      cast_shadows = true,
      size = mote.range(0.8, 1.2),
      aspect = 0.6,
      size_over_life = mote.curve { 0.55, 0.7, 1, 1.6, 2.8 },
      color = mote.param "color",
      color_over_life = mote.gradient {
        { 0, "#e0c8a800" },
        { 0.05, "#e0d4c4c0" },
        { 0.35, "#ffffffc0" },
        { 0.85, "#ffffffb0" },
        { 1, "#ffffff00" },
      },
      look = bend_and_shade,
    }),
    puffs("textures/haze.png", {
      name = "wisps",
      rate = amount(60),
      lifetime = mote.range(3, CLIMB),
      shape = mote.shape.ring { inner = 0.5, outer = 0.9 },
      forces = air(spiral(4.5, 0.33, UPDRAUGHT), 2),
      size = mote.range(1.2, 2),
      aspect = 0.22,
      size_over_life = mote.curve { 0.8, 1, 1.7 },
      color = mote.param "color",
      color_over_life = mote.gradient { "#e8d4b800", "#f0e4d490", "#ffffff70", "#ffffff00" },
      look = bend_and_shade,
    }),
    puffs("textures/haze.png", {
      name = "inflow",
      rate = amount(36),
      lifetime = mote.range(2, 3),
      shape = mote.shape.ring { inner = 3, outer = 5 },
      offset = { 0, 0.25, 0 },
      forces = {
        mote.force.attract { position = { 0, 0.4, 0 }, strength = 9, radius = 1.5, falloff = 0.5 },
        mote.force.vortex { strength = 9, radius = 1.5, falloff = 0.7 },
        mote.force.drag(DRAG),
      },
      size = mote.range(2, 3),
      aspect = 0.3,
      color = mote.param "dust",
      color_over_life = mote.gradient { "#ffffff00", "#ffffff60", "#ffffff00" },
    }),
    puffs("textures/smoke.png", {
      name = "dust",
      rate = amount(100),
      lifetime = mote.range(1.2, 2.2),
      shape = mote.shape.ring { inner = 0.5, outer = 1.3 },
      offset = { 0, 0.15, 0 },
      forces = air(spiral(3, 0.95, mote.range(0.2, 3.2)), 2),
      spin = mote.range(-0.6, 0.6),
      size = mote.range(0.9, 1.5),
      size_over_life = mote.curve { 0.5, 1, 1.3 },
      color = mote.param "dust",
      intensity = mote.range(0.6, 1.2),
      color_over_life = mote.gradient { "#c0c0c000", "#e0e0e080", "#ffffff38", "#ffffff00" },
    }),
    {
      name = "debris",
      space = "local",
      rate = mote.param("debris", { from = 0, to = 110 }),
      prewarm = CLIMB,
      lifetime = mote.range(2.5, CLIMB),
      shape = mote.shape.ring { inner = 0.5, outer = 1.5 },
      offset = { 0, 0.1, 0 },
      -- The lift fades away from the axis, so what is flung out falls back.
      forces = {
        mote.force.vortex { radius = 2, strength = 11, pull = 12, lift = mote.range(11, 15.5), falloff = 0.5 },
        mote.force.gravity { 0, -9.8, 0 },
        mote.force.drag(1.6),
        mote.force.turbulence { strength = 8, scale = 2 },
      },
      colliders = { mote.collider.plane { space = "local", bounce = 0.3, friction = 0.4 } },
      angle = mote.range(-3, 3),
      spin = mote.range(-12, 12),
      mesh = "meshes/shard.obj",
      size = mote.choice { 0.04, 0.05, 0.06, 0.08, 0.12, 0.24 },
      size_over_life = mote.curve { { 0, 0 }, { 0.05, 1 }, { 0.9, 1 }, { 1, 0 } },
      color = mote.range("#403020", "#786448"),
      look = bend_and_shade,
    },
  },
}
