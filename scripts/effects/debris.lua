-- Stone that bursts from the ground, tumbles, bounces and comes to rest, in a cloud of dust. It clears in seven seconds.
local mote = require "mote"

local GROUND = mote.collider.plane { space = "local", bounce = mote.range(0.25, 0.45), friction = 0.7 }

local function burst(count)
  return { { count = mote.param("amount", { from = 0, to = count }) } }
end

-- `spin` would go on for ever. This turns a piece by the way that it travels, so it stops when it does.
local function tumble(p, dt)
  p.angle = p.angle + math.min(mote.math.length(p.velocity) / p.size, 12) * dt
end

local function pieces(emitter)
  emitter.lifetime, emitter.shape = mote.range(5, 7), mote.shape.disc { radius = 0.4 }
  emitter.forces, emitter.colliders = { mote.force.gravity { 0, -9.8, 0 } }, { GROUND }
  emitter.angle, emitter.update, emitter.cast_shadows = mote.range(-3, 3), tumble, true
  emitter.color, emitter.intensity = mote.param "stone", mote.range(0.5, 1.2)
  emitter.size_over_life = mote.curve { { 0, 1 }, { 0.9, 1 }, { 1, 0 } }
  return emitter
end

local function dust(opacity, emitter)
  emitter.atlas, emitter.frame = { columns = 2, rows = 2 }, mote.range(0, 4)
  emitter.angle, emitter.spin = mote.range(-0.5, 0.5), mote.range(-0.3, 0.3)
  emitter.forces, emitter.lit, emitter.light_wrap = { mote.force.drag(3.5) }, true, 0.8
  emitter.sort, emitter.depth_fade, emitter.color = "depth", 0.3, mote.param "dust"
  emitter.size_over_life = mote.curve { { 0, 0.3 }, { 0.15, 0.8 }, { 1, 1.4 } }
  emitter.color_over_life = mote.gradient { { 0, { 1, 1, 1, opacity } }, { 1, "#ffffff00" } }
  return emitter
end

return mote.effect {
  params = { amount = 1, stone = "#a89c90", dust = "#c0a888" },
  emitters = {
    {
      name = "crater",
      bursts = { { count = 1 } },
      lifetime = 7,
      align = "ground",
      texture = "textures/cracks.png",
      size = 5,
      color_over_life = mote.gradient { { 0.8, "#000000" }, { 1, "#00000000" } },
    },
    pieces {
      name = "rocks",
      bursts = burst(22),
      mesh = "meshes/rock.obj",
      speed = mote.range(3.5, 7.5),
      spread = 0.65,
      size = mote.range(0.25, 0.5),
      radius = 0.13,
      while_alive = { emit = "wisps", rate_per_meter = 7 },
      on_collide = { emit = "wisps", count = 3 },
    },
    pieces {
      name = "shards",
      bursts = burst(70),
      mesh = "meshes/shard.obj",
      speed = mote.range(3, 8.5),
      spread = 0.8,
      size = mote.range(0.1, 0.28),
      radius = 0.04,
    },
    pieces {
      name = "grit",
      bursts = burst(400),
      mesh = "meshes/shard.obj",
      speed = mote.range(2, 9),
      spread = 0.8,
      size = mote.range(0.025, 0.07),
      radius = 0.01,
    },
    dust(0.2, {
      name = "wisps",
      lifetime = mote.range(0.5, 1.2),
      speed = 0.3,
      spread = 1.5,
      texture = "textures/haze.png",
      size = mote.range(0.4, 0.7),
    }),
    dust(0.55, {
      name = "skirt",
      bursts = burst(45),
      lifetime = mote.range(1.5, 3),
      shape = mote.shape.ring { inner = 0.3, outer = 0.5 },
      offset = { 0, 0.25, 0 },
      direction = "outward",
      speed = mote.range(2, 8),
      texture = "textures/haze.png",
      size = mote.range(1.2, 1.8),
      aspect = 0.6,
    }),
    dust(0.8, {
      name = "plume",
      bursts = burst(24),
      lifetime = mote.range(1.5, 3),
      offset = { 0, 0.2, 0 },
      speed = mote.range(0.5, 7),
      spread = 0.5,
      texture = "textures/smoke.png",
      cast_shadows = true,
      size = mote.range(0.8, 1.4),
    }),
  },
}
