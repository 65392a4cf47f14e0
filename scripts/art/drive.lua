--- Paints the example game's textures: mote script scripts/art/drive.lua
local atlas = require "atlas"
local noise = require "noise"
local tone = require "tone"

local FOLDER = "../../bindings/examples/drive/effects/textures/"

--- Four lumps of snow, with the moon at their top left.
local function clump(x, y, cell)
  local radius = math.sqrt(x * x + y * y) + 0.25 * noise.fractal(x * 1.1, y * 1.1, cell + 0.4, 3)
  local lit = tone.clamp(0.72 + 0.45 * (y - x) * radius)
  return 0.62 + 0.38 * lit,
    0.68 + 0.32 * lit,
    0.78 + 0.22 * lit,
    tone.step(0.95, 0.65, radius) * tone.step(1, 0.9, math.sqrt(x * x + y * y))
end

--- Four ragged tongues of fire, which are hottest where they are thickest.
local function tongue(x, y, cell)
  local u = x + 0.3 * noise.fractal(x * 1.5, y * 1.5, cell + 0.3, 2)
  local v = y + 0.3 * noise.fractal(x * 1.5, y * 1.5, cell + 2.1, 2)
  local thickness = 0.8 - math.sqrt(u * u + v * v) - 0.5 * math.abs(noise.fractal(u * 1.8, v * 1.8, cell + 0.7, 3))
  local heat = tone.step(0, 0.7, thickness)
  return 0.75 + 0.25 * heat,
    0.45 + 0.55 * heat,
    0.3 + 0.7 * heat,
    tone.step(-0.05, 0.45, thickness) * tone.step(1, 0.8, math.sqrt(x * x + y * y))
end

local function tread(x, y)
  local blocks = tone.step(-0.6, 0.2, math.sin((x * 2 + math.abs(y)) * math.pi))
  return 1, 1, 1, tone.step(1, 0.65, math.abs(y)) * (0.55 + 0.45 * blocks)
end

atlas(require "painters.haze"):save(FOLDER .. "haze.png")
atlas({ width = 32, columns = 2, rows = 2, shade = clump }):save(FOLDER .. "snow.png")
atlas({ width = 32, shade = tread }):save(FOLDER .. "tread.png")
atlas({ width = 64, columns = 2, rows = 2, levels = 31, shade = tongue }):save(FOLDER .. "fire.png")
