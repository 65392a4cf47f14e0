--- Paints the booth of the targets scene: mote script scripts/art/targets.lua
local atlas = require "atlas"
local tone = require "tone"

local FOLDER = "../scenes/targets/art/"
local RED, CREAM, BRASS = { 0.84, 0.13, 0.16 }, { 1, 0.93, 0.8 }, { 0.95, 0.7, 0.25 }

---@param color number[]
---@param light number
---@param alpha number
local function shaded(color, light, alpha)
  return color[1] * light, color[2] * light, color[3] * light, alpha
end

--- Rays that spread from behind the gun, and dim towards the corners.
local function wall(x, y)
  local ray = tone.step(-0.12, 0.12, math.cos(26 * math.atan(1.6 * x, y + 1.1)))
  local light = (0.25 + 0.75 * tone.bell(math.sqrt(2.2 * x * x + (y + 0.35) ^ 2), 1)) * (0.78 + 0.22 * ray)
  return shaded({ 0.2, 0.16, 0.44 }, light, 1)
end

--- It hangs on the left, and a cord gathers it low down. A clear margin keeps its edges apart when it is mirrored.
local function curtain(x, y)
  local edge = y > -0.35 and 0.45 + 0.52 * ((y + 0.35) / 1.35) ^ 0.55 or 0.45 + 0.2 * (-0.35 - y) ^ 0.7
  local across = (x + 1) / (edge + 1)
  if across > 1 or x < -0.96 then return 0, 0, 0, 0 end
  if math.abs(y + 0.35 - 0.1 * (1 - across)) < 0.018 then
    return shaded(BRASS, 0.75 + 0.2 * math.sin(90 * x + 150 * y), 1)
  end
  if across > 0.985 then return shaded(BRASS, 0.8, 1) end
  local fold = math.abs(math.sin(19 * across + 9 * across ^ 4))
  return shaded(RED, (0.3 + 0.55 * fold) * (0.4 + 0.6 * across) * (1 - 0.5 * tone.step(0.3, 0.9, y)), 1)
end

--- A red stripe and a cream one, each with a round end, and the shadow under them.
local function awning(x, y)
  local across = x % 1 * 2 - 1
  local inside = y + 0.2 + 0.5 * math.sqrt(1 - across * across)
  if y > 0.95 then return 0, 0, 0, 0 end
  if inside < 0 then return 0, 0, 0, 0.5 * tone.step(-0.25, 0, inside) end
  local light = y > 0 and 1 - 0.45 * y or 0.8 + 0.1 * y
  return shaded(inside < 0.06 and BRASS or x < 0 and RED or CREAM, light, 1)
end

--- One crest of a painted sea.
local function wave(x, y)
  local depth = 0.9 - 0.55 * math.cos(x * math.pi / 2) ^ 0.9 - y
  if depth < 0 or y < -0.95 then return 0, 0, 0, 0 end
  if depth < 0.11 then return 0.85, 0.97, 1, 1 end
  return shaded({ 0.15, 0.58, 0.85 }, (depth > 0.3 and depth < 0.38 and 1.15 or 1) - 0.33 * depth, 1)
end

--- The first cell is a target's shadow, rim and pale rings. The second is the rings that take its colour.
local function target(x, y, cell)
  local radius = math.sqrt(x * x + y * y) / 0.84
  local light = 0.88 + 0.12 * (y - x) + 0.15 * tone.bell(y - x - 0.55, 0.16)
  if cell == 1 then return light, light, light, radius < 0.88 and (radius / 0.176) % 2 < 1 and 1 or 0 end
  if radius > 1 then return 0, 0, 0, 0.55 * tone.step(0.9, 0.76, math.sqrt((x - 0.06) ^ 2 + (y + 0.08) ^ 2)) end
  if radius > 0.88 then return shaded(BRASS, 0.75 + 4 * (radius - 0.94) * (y - x) + 0.15 * (y - x), 1) end
  return shaded(CREAM, light, 1)
end

--- It points up, and turns about the middle of its round breech.
local function cannon(x, y)
  local is_band = y > 0.78 or math.abs(y - 0.05) < 0.05
  local half = y < -0.45 and math.sqrt(math.max(0.25 - (y + 0.45) ^ 2, 0)) * 1.8 or 0.9 - 0.26 * (y + 0.45)
  local across = x / (half + (is_band and 0.1 or 0))
  if math.abs(across) > 1 or y > 0.96 then return 0, 0, 0, 0 end
  local light = 0.3 + 0.6 * math.sqrt(1 - across * across) + 0.5 * tone.bell(across + 0.4, 0.16)
  return shaded(is_band and BRASS or RED, light, 1)
end

for name, painter in pairs {
  wall = { width = 320, height = 160, shade = wall },
  curtain = { width = 192, height = 320, samples = 2, levels = 47, shade = curtain },
  awning = { width = 128, samples = 3, shade = awning },
  wave = { width = 96, samples = 3, shade = wave },
  target = { width = 160, columns = 2, samples = 3, levels = 63, shade = target },
  cannon = { width = 64, height = 112, samples = 3, shade = cannon },
} do
  atlas(painter):save(FOLDER .. name .. ".png")
end
