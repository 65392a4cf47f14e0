-- A ball of fire in flight. It sends "hit" where it strikes something, or where its fuse runs out.
local mote = require "mote"

local function fly(p, _, env)
  if p.collided then
    p:kill()
  elseif p.age >= env.params.fuse then
    p:send("hit")
    p:kill()
  end
end

return mote.effect {
  params = { velocity = { 10, 1.2, 0 }, gravity = { 0, -9, 0 }, fuse = 3, drop = 1.3 },
  emitters = {
    {
      name = "smoke",
      capacity = 500, -- Births by distance have no bound of their own, so mote would make room for far more.
      lifetime = mote.range(0.6, 1.1),
      speed = mote.range(0.1, 0.5),
      spread = math.pi,
      forces = { mote.force.gravity { 0, 0.8, 0 } },
      texture = "../textures/haze.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      angle = mote.range(-3, 3),
      spin = mote.range(-1, 1),
      depth_fade = 0.3,
      size = mote.range(0.6, 0.9),
      size_over_life = mote.curve { 0.6, 1.5, ease = "out" },
      color_over_life = mote.gradient { { 0, "#a0401000" }, { 0.25, "#503830a0" }, { 1, "#58545400" } },
    },
    {
      name = "flames",
      capacity = 500,
      lifetime = mote.range(0.2, 0.42),
      shape = mote.shape.sphere { radius = 0.08 },
      speed = mote.range(0.2, 0.9),
      spread = math.pi,
      forces = { mote.force.drag(4), mote.force.gravity { 0, 3, 0 } },
      texture = "../textures/wisp.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      angle = mote.range(-3, 3),
      spin = mote.range(-4, 4),
      depth_fade = 0.15,
      size = mote.range(0.7, 1),
      size_over_life = mote.curve { 1, 0.9, 0.45 },
      color_ramp = mote.gradient { "#c01800", "#ff5808", "#ffa828", "#ffe8a0" },
      erode = { amount = mote.curve { 0.2, 0.9 }, softness = 0.35 },
      color_over_life = mote.gradient { "#ffffff", "#ffb890", "#c05030" },
      intensity_over_life = mote.curve { 3.5, 1, ease = "out" },
    },
    {
      name = "streak",
      lifetime = 0.28,
      ribbon = { width_over_length = mote.curve { 1, 0.1 } },
      size = 0.3,
      blend = "add",
      intensity = 2,
      color_over_life = mote.gradient { "#ffc060", "#ff6010a0", "#c0200000" },
    },
    {
      name = "shell",
      lifetime = 0.1,
      mesh = mote.mesh.sphere { segments = 16 },
      align = "velocity",
      angle = mote.range(-3, 3),
      blend = "alpha",
      lit = false,
      texture = "../textures/noise.png",
      uv_scale = { 1, 0.4 },
      uv_scroll = { 0, -3 },
      color_ramp = mote.gradient { "#ff4008", "#ff9020", "#ffe090" },
      fresnel = -1.5,
      size = 0.5,
      intensity = 4,
      color_over_life = mote.gradient { "#ffffff", "#ffffff00" },
    },
    {
      name = "embers",
      lifetime = mote.range(0.3, 0.9),
      shape = mote.shape.sphere { radius = 0.2 },
      speed = mote.range(0.3, 1.8),
      spread = math.pi,
      forces = { mote.force.drag(2.5), mote.force.turbulence { strength = 6, scale = 0.6 } },
      stretch = 0.025,
      size = mote.range(0.012, 0.028),
      intensity = 8,
      color_over_life = mote.gradient { "#ffd080", "#ff7020", "#c0200000" },
    },
    {
      name = "ball",
      bursts = { { count = 1 } },
      lifetime = math.huge,
      velocity = mote.param "velocity",
      forces = { mote.force.gravity(mote.param "gravity") },
      colliders = {
        mote.collider.plane { space = "local", position = mote.param("drop", { from = { 0, 0, 0 }, to = { 0, -1, 0 } }) },
      },
      update = fly,
      texture = "../textures/glow.png",
      depth_fade = 0.4,
      size = 2,
      blend = "add",
      color = "#ff8030",
      light = { intensity = 3, range = 7 },
      on_birth = { emit = "shell", follow = true },
      while_alive = {
        { emit = "shell", rate = 30, follow = true },
        { emit = "flames", rate = 40, rate_per_meter = 11, inherit = { velocity = 0.25 } },
        { emit = "streak", rate = 90 },
        { emit = "smoke", rate_per_meter = 7 },
        { emit = "embers", rate = 130, inherit = { velocity = 0.3 } },
      },
      on_collide = { event = "hit" },
    },
  },
}
