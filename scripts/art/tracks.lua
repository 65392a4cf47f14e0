--- Makes the textures and meshes of the tracks scene: mote script scripts/art/tracks.lua
local Obj = require "obj"
local atlas = require "atlas"
local noise = require "noise"
local tone = require "tone"

local FOLDER = "../scenes/tracks/art/"

--- Each octave spans whole periods of the noise, so the tile has no seam.
local function dirt(x, y)
  local u, v, grey = x * noise.PERIOD / 2, y * noise.PERIOD / 2, 0.85
  for octave, share in ipairs { 0.07, 0.06, 0.05, 0.05, 0.05, 0.06 } do
    grey = grey + share * noise.smooth(u * 2 ^ (octave - 1), v * 2 ^ (octave - 1), octave * 0.61)
  end
  grey = grey + 0.25 * tone.step(0.05, 0.01, noise.cells(u * 13, v * 13, 0.4)) * noise.smooth(u * 5, v * 5, 2.2)
  return 0.66 * grey, 0.56 * grey, 0.45 * grey, 1
end

local function tread(x, y)
  local blocks = tone.step(-0.7, 0, math.sin((x * 6 + math.abs(y) * 2) * math.pi))
  local ribs = 0.8 + 0.2 * math.cos(y * 3 * math.pi)
  return 1, 1, 1, tone.step(1, 0.7, math.abs(y)) * ribs * (0.8 + 0.3 * blocks)
end

atlas({ width = 512, levels = 85, shade = dirt }):save(FOLDER .. "dirt.png")
atlas({ width = 128, height = 32, shade = tread }):save(FOLDER .. "tread.png")

local SECTION = { { 0, -1 }, { 0.7, -1 }, { 1, -0.82 }, { 1, 0.82 }, { 0.7, 1 }, { 0, 1 }, { 0, -1 } }

--- A closed bar along X with bevelled shoulders. Each station is x, its floor, its roof and its half width.
local function bar(obj, z, stations)
  return obj:grid(#SECTION - 1, #stations + 1, function(column, row)
    local x, floor, roof, width = table.unpack(stations[math.min(math.max(row, 1), #stations)])
    local height, side = table.unpack(SECTION[column + 1])
    if row == 0 or row > #stations then return x, floor, z end
    return x, floor + (roof - floor) * height, z + side * width
  end)
end

--- Turns an outline of radii and heights about Y, or for a wheel about Z.
local function lathe(sides, outline, is_wheel)
  return Obj.new():grid(sides, #outline - 1, function(column, row)
    local radius, height = table.unpack(outline[row + 1])
    local x, z = radius * math.sin(column / sides * 2 * math.pi), radius * math.cos(column / sides * 2 * math.pi)
    if is_wheel then return x, -z, height end
    return x, height, z
  end)
end

local HULL = {
  { -2, 0.4, 0.84, 0.74 },
  { -1.6, 0.28, 0.9, 0.88 },
  { -0.7, 0.24, 0.88, 0.86 },
  { 0.8, 0.24, 0.86, 0.86 },
  { 1.6, 0.26, 0.8, 0.88 },
  { 2.02, 0.34, 0.68, 0.74 },
}
local ROOF = { { -0.85, 1.25, 1.31, 0.6 }, { -0.3, 1.25, 1.35, 0.63 }, { 0.25, 1.25, 1.32, 0.6 } }
local WING = { { -2.1, 1.14, 1.18, 0.86 }, { -1.72, 1.08, 1.12, 0.86 } }

local body, stripes, trim = Obj.new(), Obj.new(), Obj.new()
for _, panel in ipairs { HULL, ROOF, WING } do
  bar(body, 0, panel)
  local stripe = {}
  for index, station in ipairs(panel) do
    stripe[index] = { station[1] * 1.003, station[3] - 0.03, station[3] + 0.008, 0.11 }
  end
  bar(bar(stripes, -0.16, stripe), 0.16, stripe)
end
for side = -1, 1, 2 do
  bar(trim, 0.55 * side, { { -1.95, 0.8, 1.12, 0.03 }, { -1.75, 0.8, 1.08, 0.03 } })
  bar(trim, 0, { { 2 * side - 0.07, 0.28, 0.46, 0.78 }, { 2 * side + 0.07, 0.28, 0.46, 0.78 } })
end
bar(trim, 0, { { -0.8, 0.2, 0.34, 0.9 }, { 0.85, 0.2, 0.34, 0.9 } })
body:save(FOLDER .. "body.obj")
stripes:save(FOLDER .. "stripes.obj")
trim:save(FOLDER .. "trim.obj")

local CABIN =
  { { -1.5, 0.8, 0.9, 0.68 }, { -0.8, 0.8, 1.29, 0.68 }, { 0.22, 0.8, 1.29, 0.68 }, { 0.95, 0.8, 0.86, 0.7 } }
bar(Obj.new(), 0, CABIN):save(FOLDER .. "glass.obj")

local TYRE = { { 0, -0.14 }, { 0.31, -0.14 }, { 0.36, -0.1 }, { 0.36, 0.1 }, { 0.31, 0.14 }, { 0, 0.14 } }
lathe(20, TYRE, true):save(FOLDER .. "tyre.obj")
lathe(7, { { 0, -0.17 }, { 0.22, -0.145 }, { 0.22, 0.145 }, { 0, 0.17 } }, true):save(FOLDER .. "rim.obj")

local barrel = { { 0.33, 0 } }
for _, hoop in ipairs { 0.33, 0.66, 0.97 } do
  table.move({ { 0.33, hoop - 0.03 }, { 0.355, hoop }, { 0.33, hoop + 0.03 } }, 1, 3, #barrel + 1, barrel)
end
table.move({ { 0.3, 0.95 }, { 0, 0.95 } }, 1, 2, #barrel + 1, barrel)
lathe(20, barrel):save(FOLDER .. "barrel.obj")
