-- Water that runs off the highest rock and down the others, to a pool at y = 0. Its collisions make the
-- splashes, the foam and the mist.
local mote = require "mote"
local rocks = require "rocks"

local colliders = { mote.collider.plane { kill = true } }
for _, rock in ipairs(rocks.wet) do
  colliders[#colliders + 1] = mote.collider.box {
    position = rock.position,
    size = rock.size,
    rotation = rock.rotation,
    bounce = mote.range(0, 0.25),
    friction = 0.1,
  }
end

local function cells(texture, emitter)
  emitter.texture = "../../effects/textures/" .. texture
  emitter.atlas, emitter.frame = { columns = 2, rows = 2 }, mote.range(0, 4)
  return emitter
end

local function falling(emitter)
  emitter.shape = mote.shape.line { from = { -1.3, 5.85, -3.8 }, to = { 1.3, 5.85, -3.8 } }
  emitter.velocity = mote.range({ -0.15, 0, 1.6 }, { 0.15, 0, 2.2 })
  emitter.lifetime, emitter.prewarm, emitter.colliders = 4, 5, colliders
  emitter.forces = {
    mote.force.gravity { 0, -9.8, 0 },
    mote.force.drag(0.15),
    mote.force.turbulence { strength = 0.7, scale = 0.7, speed = 1 },
  }
  return emitter
end

-- Water is clear where it glides, and stays white once it has fallen.
local function whiten(p)
  local fall = mote.math.smoothstep(0.3, 4, math.abs(p.velocity.y))
  local churned = math.max(fall, mote.math.smoothstep(0.8, 1.6, p.age))
  p.size = p.size * (0.5 + 0.5 * fall)
  p.color = mote.math.mix(p.color * mote.color(0.6, 0.8, 0.85, 0.6), p.color, churned)
end

-- A light touch makes no splash, and a harder blow throws one further.
local function splash(p, env)
  local parent = env.parent
  local blow = -mote.math.dot(parent.velocity, parent.normal)
  if blow < 2.5 then p:kill() end
  p.velocity = p.velocity * (blow / 5)
end

local function on_the_pool(p)
  if p.position.y > 0.2 then p:kill() end
  p.position.y = 0.01
end

return mote.effect {
  params = { flow = 1 },
  emitters = {
    cells("haze.png", {
      name = "foam",
      lifetime = mote.range(2, 3.5),
      init = on_the_pool,
      forces = {
        mote.force.attract { position = { 0, 0, 0.8 }, strength = -2.5, radius = 1.5, falloff = 0.7 },
        mote.force.drag(2),
      },
      align = "ground",
      angle = mote.range(-3, 3),
      size = mote.range(0.8, 1.6),
      size_over_life = mote.curve { 0.6, 1.2 },
      color = "#d8f4f8",
      color_over_life = mote.gradient { { 0, "#ffffff00" }, { 0.1, "#ffffffa0" }, { 1, "#ffffff00" } },
    }),
    falling(cells("spray.png", {
      name = "stream",
      rate = mote.param("flow", { from = 0, to = 2600 }),
      radius = 0.1,
      stretch = 0.09,
      intensity = 1.3,
      size = mote.range(0.18, 0.36),
      color = mote.range("#88c0dc60", "#ffffffa8"),
      look = whiten,
      on_collide = {
        { emit = "foam", chance = 0.08 },
        { emit = "splashes", chance = 0.2, inherit = { normal = true } },
        { emit = "mist", chance = 0.015 },
      },
    })),
    cells("spray.png", {
      name = "splashes",
      lifetime = mote.range(0.4, 0.7),
      init = splash,
      speed = mote.range(1.5, 3.5),
      spread = 0.7,
      forces = { mote.force.gravity { 0, -9.8, 0 } },
      angle = mote.range(-0.6, 0.6),
      depth_fade = 0.15,
      size = mote.range(0.3, 0.7),
      size_over_life = mote.curve { 0.5, 1.2 },
      color_over_life = mote.gradient { "#ffffff", "#f0faffb0", "#f0faff00" },
    }),
    cells("haze.png", {
      name = "mist",
      lifetime = mote.range(2.5, 3.5),
      init = on_the_pool,
      velocity = mote.range({ -0.7, 0, 0.3 }, { 0.7, 0.4, 0.9 }),
      forces = { mote.force.wind { 0.1, 0.3, 0.3 }, mote.force.turbulence { strength = 0.5, scale = 2 } },
      pivot = { 0, -0.3 },
      depth_fade = 1,
      size = mote.range(2, 3.2),
      aspect = 0.7,
      size_over_life = mote.curve { 0.4, 1.2 },
      color = "#e0f2f8",
      color_over_life = mote.gradient { "#ffffff00", "#ffffff30", "#ffffff14", "#ffffff00" },
    }),
  },
}
