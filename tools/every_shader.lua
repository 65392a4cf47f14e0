--- Compiles the shaders that the stock effects do not need on every GPU, so that the validator sees them too.
local mote = require("mote")

local world = mote.world { splat_limit = 64 }
world:spawn(mote.effect { emitters = { { bursts = { { count = 1 } }, blend = "add", angle = 1 } } })
world:spawn(mote.effect {
  emitters = {
    {
      bursts = { { count = 1 } },
      space = "local",
      init = function(p)
        p:emit("child")
        p:send("born")
      end,
      update = function(p)
        if p.collided then p:send("hit", p.age) end
        p:emit("child", 0.5)
      end,
      on_birth = { emit = "child", inherit = { size = true } },
    },
    { name = "child", space = "local" },
  },
})
local mesh = "../spec/fixtures/meshes/cube.obj"
local texture = "../scripts/effects/textures/streak.png"
world:spawn(mote.effect {
  emitters = {
    { trail = { texture = texture, tile = 1 }, wrap = { size = 9 }, sort = "depth", depth_fade = 1, near_fade = 1 },
    { trail = {}, mesh = mesh, align = "velocity" },
    { mesh = mesh, stateless = true, texture = texture },
    { ribbon = { axis = { 0, 1, 0 } }, rate = 1 },
    { ribbon = { tile = 1 }, texture = texture, align = "ground" },
  },
})
world:add_collider(mote.collider.plane {})
world:prop { shape = "box" }
local ones = { { 1 }, { 1 }, { 1 } }
local skinned =
  mote.mesh { positions = { { 0, 0 }, { 1, 0 }, { 0, 1 } }, triangles = { { 1, 2, 3 } }, joints = ones, weights = ones }
skinned:set_bones { { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 } }
world:prop { mesh = skinned }
world:update(0.01)
world:draw(mote.camera(), mote.target { width = 8, height = 8, format = "rgba8" })
world:light { kind = "directional", shadows = true, shadow_resolution = 64 }
world:spawn(mote.effect {
  emitters = {
    { bursts = { { count = 1 } }, lit = true, cast_shadows = true, sort = "depth", depth_fade = 1 },
    { bursts = { { count = 1 } }, lit = true, blend = "add", stretch = 1 },
    { bursts = { { count = 1 } }, flare = true },
  },
})
world:update(0.01)
world:capture { width = 8, height = 8, bloom = true }

local function pixel(p, px, env)
  return px:sample("grain", px.uv * (px.normal.x + env.time)), 1 // math.floor(p.age + px.depth_gap)
end
local textures = { grain = texture }
world:preload(mote.effect {
  emitters = {
    { mesh = mesh, trail = true, erode = true, lit = true, cast_shadows = true },
    { ribbon = true, blend = "distort" },
    { decal = true },
    { mesh = mesh, trail = true, pixel = pixel, textures = textures, lit = true, cast_shadows = true },
    { ribbon = true, pixel = pixel, textures = textures },
    { pixel = pixel, textures = textures, stateless = true },
  },
})

-- An emitter that asks for this many particles gets specialised kernels.
local HUGE = 1e6
world:preload(mote.effect {
  emitters = {
    { rate = HUGE, blend = "add", lit = true, colliders = { mote.collider.sphere {} }, on_death = { emit = "child" } },
    { name = "child", trail = {}, forces = { mote.force.turbulence {} } },
    { rate = HUGE, mesh = mesh, lit = true },
  },
})
