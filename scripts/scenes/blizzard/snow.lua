-- Flakes that ride the wind down to the land, and lie where they touch it until they melt.
local land = require "land"
local mote = require "mote"
local mix, normalize, smoothstep, vec3 = mote.math.mix, mote.math.normalize, mote.math.smoothstep, mote.vec3

local DRAG = 3 -- per second
local SHADOW, MOONLIT = mote.color "#586ca0", mote.color "#f4f8ff"

-- With drag, a push of DRAG times the air's velocity brings a flake to that velocity.
local function air(falling_speed)
  return {
    mote.force.field { field = land.wind, size = land.SKY, position = { 0, land.SKY.y / 2, 0 }, strength = DRAG },
    mote.force.drag(DRAG),
    mote.force.gravity { 0, -DRAG * falling_speed, 0 },
  }
end

local function from_the_sky(emitter)
  emitter.shape, emitter.offset = mote.shape.plane { size = { land.SKY.x, land.SKY.z } }, { 0, land.SKY.y, 0 }
  emitter.wrap = { size = { land.SKY.x, 0, land.SKY.z } }
  return emitter
end

-- A flake that has landed spreads into a patch, which is lit as the ground under it is, and thin where that is steep.
-- It is drawn a little towards the camera, so that the slope does not cut it off.
local function lie(p, env)
  local x, z = p.position.x, p.position.z
  local height = land.height_at(x, z)
  local landed = 1 - smoothstep(0.02, 0.12, p.position.y - height)
  local normal = normalize(vec3(height - land.height_at(x + 0.1, z), 0.1, height - land.height_at(x, z + 0.1)))
  local patch = mix(SHADOW, MOONLIT, smoothstep(0.1, 0.9, mote.math.dot(normal, land.TO_MOON)))
  local cover = 0.25 + 0.75 * smoothstep(0.45, 0.75, normal.y)
  p.color = mix(p.color, patch * mote.color(1, 1, 1, cover), landed)
  p.size = p.size * mix(1, 7, landed)
  p.position = p.position + normalize(env.camera - p.position) * (0.25 * landed)
end

return mote.effect {
  params = { amount = 1 },
  emitters = {
    {
      name = "sky",
      bursts = { { count = 1 } },
      lifetime = math.huge,
      offset = { 6, 0, -30 },
      size = 130,
      aspect = 0.5,
      color = "#2c4070",
    },
    {
      name = "moon",
      bursts = { { count = 1 } },
      lifetime = math.huge,
      offset = { 12, 11, -28 },
      sprite = "disc",
      size = 2.4,
      color = "#d0e0ff",
      intensity = 6,
    },
    from_the_sky {
      name = "flakes",
      rate = mote.param("amount", { from = 0, to = 4500 }),
      prewarm = 14,
      lifetime = mote.range(18, 24),
      forces = air(2),
      colliders = { mote.collider.heightmap { field = land.heights, size = land.SIZE, stick = true } },
      texture = "../../effects/textures/spray.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      size = mote.range(0.025, 0.055),
      color = mote.range("#c8d8f8b0", "#ffffff"),
      color_over_life = mote.gradient { { 0, "#ffffff00" }, { 0.03, "#ffffff" }, { 0.8, "#ffffff" }, { 1, "#ffffff00" } },
      look = lie,
    },
    from_the_sky {
      name = "flurries",
      rate = mote.param("amount", { from = 0, to = 700 }),
      prewarm = 5,
      lifetime = 5,
      forces = air(1.3),
      stretch = 0.05,
      near_fade = 2,
      size = mote.range(0.02, 0.045),
      color_over_life = mote.gradient { "#ffffff00", "#ffffff", "#ffffff", "#ffffff", "#ffffff00" },
    },
    {
      name = "gusts",
      rate = 30,
      prewarm = 6,
      lifetime = mote.range(4, 6),
      shape = mote.shape.box { size = { 12, 3, 7 } },
      offset = { -4, 3.5, -1 },
      forces = air(0.1),
      texture = "../../effects/textures/haze.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      depth_fade = 1,
      size = mote.range(2, 4),
      aspect = 0.4,
      color = "#b8ccf4",
      color_over_life = mote.gradient { "#ffffff00", "#ffffff14", "#ffffff00" },
    },
  },
}
