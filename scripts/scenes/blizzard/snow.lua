-- Flakes that ride the wind down to the land, and lie where they touch it until they melt.
local land = require "land"
local mote = require "mote"
local view = require "view"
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

-- A flake that has landed spreads a little, and takes the light of the ground under it.
local function lie(p)
  local x, z = p.position.x, p.position.z
  local height = land.height_at(x, z)
  local landed = 1 - smoothstep(0.02, 0.12, p.position.y - height)
  local normal = normalize(vec3(height - land.height_at(x + 0.1, z), 0.1, height - land.height_at(x, z + 0.1)))
  local patch = mix(SHADOW, MOONLIT, smoothstep(0.3, 0.9, mote.math.dot(normal, land.TO_MOON)))
  p.color = mix(p.color, patch * mote.color(1, 1, 1, 0.5 - 0.5 * land.mist_at(p.position)), landed)
  p.size = p.size * mix(1, 1.5, landed)
end

-- Trees stand in groves, on the low ground.
local function plant(p)
  local height = land.height_at(p.position.x, p.position.z)
  if height > 1.4 + 0.9 * mote.math.noise(p.position * 0.7) then p:kill() end
  p.position.y = height
  p.color.a = smoothstep(1, 0.7, land.mist_at(p.position))
end

return mote.effect {
  params = { amount = 1 },
  emitters = {
    view.sky,
    view.mountain,
    {
      name = "moon",
      bursts = { { count = 1 } },
      lifetime = math.huge,
      offset = view.MOON_PLACE,
      sprite = "disc",
      size = 6,
      color = "#d0e0ff",
      intensity = 3,
    },
    {
      name = "pines",
      bursts = { { count = 3000 } },
      lifetime = math.huge,
      shape = mote.shape.plane { size = { 19, 10.6 } },
      init = plant,
      texture = "art/pine.png",
      align = "vertical",
      pivot = { 0, -0.42 },
      size = mote.range(0.13, 0.26),
      aspect = 2,
      color = mote.range("#8090b8", "#c8d4f0"),
      sort = "depth",
    },
    from_the_sky {
      name = "flakes",
      rate = mote.param("amount", { from = 0, to = 2400 }),
      prewarm = 14,
      lifetime = mote.range(18, 24),
      forces = air(2),
      colliders = { mote.collider.heightmap { field = land.heights, size = land.SIZE, stick = true } },
      texture = "../../effects/textures/spray.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      stretch = 0.02,
      size = mote.range(0.012, 0.03),
      color = mote.range("#c8d8f850", "#ffffffc0"),
      color_over_life = mote.gradient { { 0, "#ffffff00" }, { 0.03, "#ffffff" }, { 0.8, "#ffffff" }, { 1, "#ffffff00" } },
      look = lie,
    },
    {
      name = "flurries",
      rate = mote.param("amount", { from = 0, to = 800 }),
      prewarm = 2,
      lifetime = 2,
      shape = mote.shape.box { size = { 20, 7, 18 } },
      offset = { -4, 5, 1 },
      velocity = { 4.5, -1.6, 0 },
      forces = { mote.force.turbulence { strength = 2, scale = 3 } },
      stretch = 0.05,
      near_fade = 1,
      size = mote.range(0.015, 0.04),
      color = mote.range("#dce8ff60", "#ffffffd0"),
      color_over_life = mote.gradient { "#ffffff00", "#ffffff", "#ffffff", "#ffffff", "#ffffff00" },
    },
    {
      name = "plume",
      rate = mote.param("amount", { from = 0, to = 45 }),
      prewarm = 4,
      lifetime = mote.range(2, 4),
      shape = mote.shape.line { from = land.SUMMIT - vec3(0, 0.15, 0), to = land.SUMMIT + vec3(0.7, -1.1, 0) },
      forces = air(0.05),
      texture = "../../effects/textures/haze.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      angle = mote.range(-0.4, 0.4),
      depth_fade = 0.3,
      size = mote.range(0.5, 0.9),
      aspect = 0.55,
      size_over_life = mote.curve { 0.4, 3 },
      color_over_life = mote.gradient {
        { 0, "#ffffff00" },
        { 0.06, "#e0ecffb0" },
        { 0.4, "#b0c8ff40" },
        { 1, "#b8ccf400" },
      },
    },
    {
      name = "gusts",
      rate = 20,
      prewarm = 6,
      lifetime = mote.range(4, 6),
      shape = mote.shape.box { size = { 16, 1.2, 7 } },
      offset = { -4, 1, 2.5 },
      forces = air(0.1),
      texture = "../../effects/textures/haze.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      depth_fade = 1,
      size = mote.range(2, 4),
      aspect = 0.3,
      color = "#b8ccf4",
      color_over_life = mote.gradient { "#ffffff00", "#ffffff30", "#ffffff00" },
    },
  },
}
