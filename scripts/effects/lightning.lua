-- Forked lightning that strikes the origin from ten metres up, by a new path each time, and scorches the ground.
local mote = require "mote"
local hash, mix, vec3 = mote.math.hash, mote.math.mix, mote.vec3

local HEIGHT, FLASH = 10, 0.7 -- metres and seconds
local POINTS, FORKS = 65, 12 -- in a strip, and in a strike
local PERIOD, COLOR = mote.param "period", mote.param "color"

-- The current comes back down its channel twice before it dies.
local STROKES = mote.gradient {
  { 0, "#ffffff" },
  { 0.2, "#ffffff40" },
  { 0.24, "#ffffff" },
  { 0.45, "#ffffff30" },
  { 0.5, "#ffffffc0" },
  { 1, "#8060ff00" },
}

local function kink(seed, index)
  return vec3(hash(seed, index, 1) - 0.5, 0.4 * hash(seed, index, 2) - 0.2, hash(seed, index, 3) - 0.5)
end

-- Straight runs between random kinks, at four scales.
local function zigzag(seed, along)
  local total, kinks, reach = vec3(0, 0, 0), 4, 1
  for scale = 1, 4 do
    local place = along * kinks + 100 * scale
    total = total + mix(kink(seed, place), kink(seed, place + 1), place % 1) * reach
    kinks, reach = kinks * 2.5, reach * 0.5
  end
  return total
end

local function channel(strike, down)
  return vec3(0, HEIGHT * (1 - down), 0) + (zigzag(strike, down) - zigzag(strike, 1) * down) * 2.2
end

local function trunk(p)
  p.position = channel(p.id // POINTS, p.id % POINTS / (POINTS - 1))
end

local function fork(p)
  local strip, along = p.id // POINTS, p.id % POINTS / (POINTS - 1)
  local down, around = 0.05 + 0.65 * hash(strip, 4), strip * 2.4
  local length = (1 - down) * HEIGHT * mix(0.3, 0.75, hash(strip, 5))
  local way = vec3(0.8 * math.cos(around), -0.8, 0.8 * math.sin(around)) * along
  local wander = (zigzag(-1 - strip, along) - zigzag(-1 - strip, 0)) * 0.28
  p.position = channel(strip // FORKS, down) + (way + wander) * length
  p.size = p.size * (1 - along)
end

local function strikes(count, emitter)
  emitter.bursts, emitter.lifetime = { { count = count, every = PERIOD } }, emitter.lifetime or FLASH
  return emitter
end

local function flashing(emitter)
  emitter.space, emitter.blend, emitter.color, emitter.color_over_life = "local", "add", COLOR, STROKES
  return emitter
end

-- Each burst is a strip of its own.
local forks = {}
for index = 1, FORKS do
  forks[index] = { count = POINTS, time = index * 0.002, every = PERIOD }
end

return mote.effect {
  params = { period = 1.6, color = "#90a8ff" }, -- seconds between strikes
  emitters = {
    strikes(1, {
      name = "scorch",
      lifetime = 4,
      align = "ground",
      size = 5,
      color_over_life = mote.gradient { "#000000e0", "#000000c0", "#00000000" },
    }),
    strikes(
      1,
      flashing { name = "flash", align = "ground", texture = "textures/glow.png", size = 14, intensity = 1.2 }
    ),
    strikes(1, {
      name = "cracks",
      lifetime = 2.2,
      align = "ground",
      texture = "textures/cracks.png",
      angle = mote.range(-3, 3),
      size = 5,
      blend = "add",
      intensity = 6,
      color_over_life = mote.gradient { "#ffc080", "#ff5010a0", "#a0200040", "#60100000" },
    }),
    strikes(40, {
      name = "cloud",
      lifetime = FLASH,
      shape = mote.shape.disc { radius = 5 },
      offset = mote.range({ 0, HEIGHT, 0 }, { 0, HEIGHT + 1, 0 }),
      texture = "textures/smoke.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      angle = mote.range(2.8, 3.5), -- upside down, since the light comes from below
      size = mote.range(3, 5),
      aspect = 0.6,
      sort = "depth",
      color_over_life = STROKES,
      look = function(p, env)
        local near = 1 - mote.math.smoothstep(0, 5.5, mote.math.distance(env.to_local(p.position), vec3(0, HEIGHT, 0)))
        p.color = env.params.color * mote.color(0.2 + 0.7 * near, 0.2 + 0.7 * near, 0.2 + 0.7 * near, 0.4 + 0.6 * near)
      end,
    }),
    strikes(POINTS, flashing { name = "bolt", ribbon = {}, look = trunk, size = 0.13, intensity = 20 }),
    flashing { name = "forks", bursts = forks, lifetime = FLASH, ribbon = {}, look = fork, size = 0.07, intensity = 8 },
    strikes(1, flashing { name = "impact", texture = "textures/flare.png", size = 2.5, intensity = 6 }),
    strikes(120, {
      name = "sparks",
      lifetime = mote.range(0.4, 1.3),
      speed = mote.range(3, 12),
      spread = 1.3,
      forces = { mote.force.gravity { 0, -9.8, 0 }, mote.force.drag(1) },
      colliders = { mote.collider.plane { space = "local", bounce = 0.4, friction = 0.3 } },
      size = mote.range(0.02, 0.04),
      stretch = 0.04,
      blend = "add",
      intensity = 8,
      color_over_life = mote.gradient { "#e0e8ff", "#ffb050", "#ff501000" },
    }),
  },
}
