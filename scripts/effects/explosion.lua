-- A blast on the ground, about eight metres across, that burns for a second and clears in four.
local mote = require "mote"

local function burst(count, time)
  return { { count = count, time = time } }
end

local function puffs(texture, emitter)
  emitter.texture, emitter.atlas, emitter.frame = texture, { columns = 2, rows = 2 }, mote.range(0, 4)
  emitter.angle, emitter.spin = mote.range(-0.6, 0.6), mote.range(-0.3, 0.3)
  emitter.sort, emitter.depth_fade = "depth", 0.6
  return emitter
end

local swell = mote.curve { { 0, 0.25 }, { 0.06, 0.62 }, { 0.25, 0.85 }, { 1, 1.15 } }

return mote.effect {
  params = { smoke = 1, debris = 1 }, -- how much of each
  emitters = {
    {
      name = "scorch",
      bursts = burst(1),
      lifetime = 4,
      align = "ground",
      size = 8,
      color_over_life = mote.gradient { "#000000e0", "#000000c0", "#00000000" },
    },
    {
      name = "fragments",
      bursts = burst(mote.param("debris", { from = 0, to = 16 })),
      lifetime = mote.range(0.5, 0.9),
      offset = { 0, 0.4, 0 },
      speed = mote.range(13, 20),
      spread = 1.3,
      forces = { mote.force.drag(2.5), mote.force.gravity { 0, -9.8, 0 } },
      mesh = "meshes/shard.obj",
      spin = mote.range(8, 16),
      size = mote.range(0.15, 0.3),
      size_over_life = mote.curve { 1, 1, 1, 0 },
      color = "#504038",
      while_alive = { emit = "spikes", rate_per_meter = 9 },
    },
    puffs("textures/smoke.png", {
      name = "smoke",
      bursts = burst(mote.param("smoke", { from = 0, to = 26 }), 0.08),
      lifetime = mote.range(2.4, 3.8),
      shape = mote.shape.sphere { radius = 0.6 },
      offset = { 0, 1, 0 },
      speed = mote.range(5, 10),
      spread = 1.3,
      forces = { mote.force.drag(3), mote.force.gravity { 0, 2, 0 } },
      size = mote.range(2.4, 3.4),
      size_over_life = swell,
      color_over_life = mote.gradient {
        { 0, "#ff903000" },
        { 0.05, "#b05828e0" },
        { 0.16, "#483830f0" },
        { 0.6, "#6c6868b0" },
        { 1, "#78787800" },
      },
    }),
    puffs("textures/haze.png", {
      name = "stem",
      rate = mote.param("smoke", { from = 0, to = 16 }),
      delay = 0.1,
      duration = 1.2,
      lifetime = mote.range(1.8, 2.6),
      shape = mote.shape.disc { radius = 0.7 },
      offset = { 0, 0.4, 0 },
      speed = mote.range(0.3, 1.5),
      size = mote.range(2.4, 3.4),
      size_over_life = swell,
      color_over_life = mote.gradient {
        { 0, "#c0602000" },
        { 0.12, "#60483ce0" },
        { 0.5, "#54505090" },
        { 1, "#58585800" },
      },
    }),
    puffs("textures/haze.png", {
      name = "spikes",
      lifetime = mote.range(0.7, 1.2),
      speed = 0.2,
      spread = math.pi,
      intensity = 1.5,
      size = mote.range(0.35, 0.65),
      size_over_life = mote.curve { 0.5, 1, 1.4 },
      color_over_life = mote.gradient {
        { 0, "#fff0b0" },
        { 0.17, "#ff9838" },
        { 0.36, "#685048b0" },
        { 1, "#58545000" },
      },
    }),
    puffs("textures/haze.png", {
      name = "dust",
      bursts = burst(70),
      lifetime = mote.range(1.4, 2.8),
      shape = mote.shape.ring { inner = 0.5, outer = 0.6 },
      offset = { 0, 0.3, 0 },
      direction = "outward",
      speed = mote.range(3, 13),
      forces = { mote.force.drag(3.2), mote.force.gravity { 0, 0.4, 0 } },
      size = mote.range(1.8, 2.8),
      aspect = 0.65,
      size_over_life = swell,
      color_over_life = mote.gradient {
        { 0, "#ffc070" },
        { 0.15, "#b88050c0" },
        { 0.45, "#7c6c6080" },
        { 1, "#70686000" },
      },
    }),
    {
      name = "fireball",
      bursts = { { count = 16 }, { count = 3, time = 0.03, every = 0.03, times = 5 } },
      lifetime = mote.range(1.2, 2.1),
      shape = mote.shape.sphere { radius = 0.5 },
      offset = { 0, 0.7, 0 },
      speed = mote.range(0.5, 10),
      spread = 1.3,
      forces = { mote.force.drag(4), mote.force.gravity { 0, 2.5, 0 } },
      texture = "textures/fireball.png",
      atlas = { columns = 4, rows = 4 },
      flipbook = { crossfade = true },
      angle = mote.range(-1.5, 1.5),
      spin = mote.range(-0.5, 0.5),
      sort = "depth",
      depth_fade = 0.6,
      size = mote.range(1.7, 3.1),
      size_over_life = swell,
      intensity = 1.7,
      color_over_life = mote.gradient { { 0, "#ffffff" }, { 0.7, "#ffffff" }, { 1, "#ffffff00" } },
    },
    {
      name = "embers",
      bursts = burst(mote.param("debris", { from = 0, to = 220 })),
      lifetime = mote.range(0.7, 2),
      offset = { 0, 0.6, 0 },
      speed = mote.range(6, 22),
      spread = 1.3,
      forces = { mote.force.drag(2.2), mote.force.gravity { 0, -4, 0 } },
      stretch = 0.05,
      size = mote.range(0.02, 0.045),
      blend = "add",
      intensity = 10,
      color_over_life = mote.gradient { "#fff0c0", "#ffa040", "#ff6018", "#a0200000" },
    },
    {
      name = "shock",
      bursts = burst(1),
      lifetime = 0.35,
      texture = "textures/ring.png",
      align = "ground",
      intensity = 2,
      size = 15,
      size_over_life = mote.curve { 0.1, 0.6, 0.85, 1 },
      blend = "add",
      color_over_life = mote.gradient { "#ffe8c0", "#ffc89030", "#ffb08000" },
    },
    {
      name = "flash",
      bursts = burst(1),
      lifetime = 1.1,
      offset = { 0, 1.3, 0 },
      texture = "textures/glow.png",
      depth_fade = 2,
      size = 13,
      blend = "add",
      intensity = 4,
      color_over_life = mote.gradient {
        { 0, "#fff8e8" },
        { 0.1, "#ffa85048" },
        { 0.4, "#ff601018" },
        { 1, "#ff501000" },
      },
    },
  },
}
