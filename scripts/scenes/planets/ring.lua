-- Grains of ice in orbit. They are far smaller than a pixel until the camera comes close, and so merge into bands.
local mote = require "mote"
local system = require "system"
local dot, length, mix, smoothstep = mote.math.dot, mote.math.length, mote.math.mix, mote.math.smoothstep
local random = math.random

local AREA = math.pi * (system.outer ^ 2 - system.inner ^ 2)

local BANDS = {}
for index, color in ipairs { "#7080a0", "#9c8878", "#e0a868", "#ffe4b8", "#d89060", "#f0dcc0", "#a8c4d8", "#8098d0" } do
  BANDS[index] = mote.color(color)
end

local function band(across)
  local place = mote.math.clamp(across, 0, 0.999) * (#BANDS - 1)
  local index = math.floor(place) + 1
  return mix(BANDS[index], BANDS[index + 1], smoothstep(0.2, 0.8, place % 1))
end

-- By how near the ray towards the sun passes to the planet's centre.
local function sunlight(position)
  local nearest = position + system.to_sun * math.max(-dot(position, system.to_sun), 0)
  return mix(0.015, 1, smoothstep(system.radius * 0.98, system.radius * 1.02, length(nearest)))
end

local function grain(p, env)
  -- Steps of the golden angle spread them more evenly than chance does, so the bands are smooth with fewer grains.
  local radius = math.sqrt(mix(system.inner ^ 2, system.outer ^ 2, p.id / env.params.count))
  local angle = (p.id * 2654435769 & 0xffffffff) / 2 ^ 32 * 2 * math.pi - env.time * 0.5 / (radius * math.sqrt(radius))
  local across, spacing = system.across(radius), math.sqrt(AREA / env.params.count)
  local jitter = mote.vec3(random() - 0.5, random() - 0.5, random() - 0.5) * spacing
  p.position = mote.vec3(math.cos(angle), 0, math.sin(angle)) * radius + jitter
  p.size = spacing * (0.25 + 0.35 * random() ^ 2)

  -- Added grains cannot hide each other, so a slanted view is dimmed.
  local sight = env.camera - p.position
  local facing = (math.abs(sight.y) + 6 * p.size) / length(sight)
  -- They are bright to make up for the gaps between them, which is too bright for one that stands alone.
  local alone = mix(0.05 + 0.3 * random(), 1, smoothstep(30, 450, length(sight) / spacing))
  p.color = band(across) * env.params.light
  p.color.a = system.density(across) * sunlight(p.position) * alone * facing / (facing + 0.25)
end

return mote.effect {
  params = { count = 400000, light = "#ffffff" },
  emitters = {
    {
      name = "grains",
      bursts = { { count = mote.param "count" } },
      lifetime = math.huge,
      stateless = true,
      sprite = "disc",
      intensity = 6,
      blend = "add",
      layer = 2,
      look = grain,
    },
    {
      -- The grains only add light, so this takes away what they would hide.
      name = "veil",
      bursts = { { count = 1 } },
      lifetime = math.huge,
      texture = "art/veil.png",
      size = 2 * system.outer,
      align = "ground",
      layer = 1,
    },
  },
}
