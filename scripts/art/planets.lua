--- Makes the textures and the mesh of the planets scene: mote script scripts/art/planets.lua
local Obj = require "obj"
local atlas = require "atlas"
local mote = require "mote"
local noise = require "noise"
local tone = require "tone"
local system = dofile((arg[0]:match "^.*[/\\]" or "") .. "../scenes/planets/system.lua")

local FOLDER = "../scenes/planets/art/"
local CLOUDS = { "#8c5838", "#d8a068", "#f4e0bc", "#c8b8a8", "#7890a8" }

--- The point of a unit sphere under a map's x and y, which run from -1 to 1.
local function on_globe(x, y)
  local longitude, latitude = x * math.pi, y * math.pi / 2
  return math.sin(longitude) * math.cos(latitude), math.sin(latitude), math.cos(longitude) * math.cos(latitude)
end

local function ring_cover(x, z)
  return system.density(system.across(math.sqrt(x * x + z * z)))
end

--- Neither the giant nor its sun moves, so the ring's shadow can be painted on.
local function ring_shade(x, y, z)
  local reach = -y / system.to_sun.y
  if reach <= 0 then return 1 end
  local hit = (mote.vec3(x, y, z) + system.to_sun * reach) * system.radius
  return 1 - 0.75 * ring_cover(hit.x, hit.z)
end

local function giant(u, v)
  local x, y, z = on_globe(u, v)
  local latitude = y + 0.022 * noise.fractal(x * 4, y * 9, z * 4, 4)
  local belt = 0.42
    + 0.4 * noise.fractal(0.3, latitude * 4.3, latitude * 1.1, 4)
    + 0.5 * tone.step(0.65, 1, math.abs(y))
  local place = 1 + tone.clamp(belt) * (#CLOUDS - 1.001)
  local index = math.floor(place)
  local color = mote.math.mix(mote.color(CLOUDS[index]), mote.color(CLOUDS[index + 1]), place - index)
  color = color * ring_shade(x, y, z)
  return color.r, color.g, color.b, 1
end

local function moon(u, v)
  local x, y, z = on_globe(u, v)
  local crater = tone.step(0.12, 0.06, noise.cells(x * 3, y * 3, z * 3))
  local grey = 0.75 + 0.2 * noise.fractal(x * 2, y * 2, z * 2, 5) - 0.2 * crater
  return grey, grey, grey, 1
end

local function veil(x, y)
  return 0, 0, 0, 1.3 * ring_cover(x * system.outer, y * system.outer)
end

local function sun(x, y)
  local radius = math.sqrt(x * x + y * y)
  local depth = math.sqrt(tone.clamp(1 - radius * radius))
  local grey = 0.5 + 0.45 * depth + 0.07 * noise.fractal(x * 9 / (1 + depth), y * 9 / (1 + depth), 0.5, 3)
  return grey, grey, grey, tone.step(1, 0.97, radius)
end

--- A halo with fine rays, six spikes and a level streak.
local function glare(x, y)
  local radius, angle = math.sqrt(x * x + y * y), math.atan(y, x)
  local left = tone.clamp(1 - radius)
  local rays = 1 + 0.25 * noise.fractal(4 * math.cos(angle), 4 * math.sin(angle), 0.4, 3)
  local spikes = tone.bell(radius * math.sin(3 * angle + 0.9), 0.016) * left ^ 3
  local light = 0.8 * rays * left ^ 1.3 / (1 + 9 * radius) + 0.4 * spikes + 0.5 * tone.bell(y, 0.008) * left
  return light, light, light, 1
end

atlas({ width = 768, height = 384, levels = 127, shade = giant }):save(FOLDER .. "giant.png")
atlas({ width = 256, height = 128, levels = 63, shade = moon }):save(FOLDER .. "moon.png")
atlas({ width = 512, shade = veil }):save(FOLDER .. "veil.png")
atlas({ width = 256, levels = 127, shade = sun }):save(FOLDER .. "sun.png")
atlas({ width = 512, shade = glare }):save(FOLDER .. "glare.png")

local function globe(column, row)
  return on_globe(column / 40 - 1, row / 20 - 1)
end
Obj.new():grid(80, 40, globe, true):save(FOLDER .. "globe.obj")
