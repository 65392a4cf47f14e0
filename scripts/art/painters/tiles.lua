--- A mine's tiles: rows of dirt, rock, gold and diamond, lit from the top left. All have the same soil at their edges.
local noise = require "noise"
local tone = require "tone"

local VARIANTS, DIRT, ROCK, GOLD, DIAMOND = 6, 0, 1, 2, 3
local STONE = { [ROCK] = { 0.5, 0.53, 0.59 }, [GOLD] = { 0.4, 0.38, 0.4 }, [DIAMOND] = { 0.2, 0.23, 0.36 } }

--- A convex lump with flat faces: the least height of some planes that slope away from its middle.
---@param x number from its middle, in radii
---@param y number
---@param seed integer
---@param sides integer
---@return number inset how far inside its outline the point is
---@return number light from about -1 to 1
local function lump(x, y, seed, sides)
  local inset, height, light = math.huge, math.huge, 0
  for face = 0, 2 * sides - 1 do
    local angle = (face + 0.7 * noise.hash(seed, face, 1) + face // sides * 0.5) / sides * 2 * math.pi
    local cos, sin = math.cos(angle), math.sin(angle)
    local inside = 0.86 + 0.14 * noise.hash(seed, face, 2) - x * cos - y * sin
    local is_side = face < sides
    if is_side then inset = math.min(inset, inside) end
    local level = is_side and inside * 1.6 or 0.3 + inside * (0.2 + 0.2 * noise.hash(seed, face, 3))
    if level < height then
      height, light = level, (0.8 * sin - 0.6 * cos) * (is_side and 1 or 0.4) + (is_side and -0.1 or 0.15)
    end
  end
  return inset, light
end

--- The noise has whole periods across a tile, so any two tiles join.
local function soil(x, y)
  local u, v = x + 0.25 * noise.smooth(x * 2, y * 2, 0.4), y + 0.25 * noise.smooth(x * 2, y * 2, 2.4)
  local clod = noise.cells(u * 2, v * 2, 0.5) - noise.cells(u * 2 - 0.1, v * 2 + 0.13, 0.5)
  local lit = 1 - 0.42 * clod + 0.07 * noise.smooth(x * 10, y * 10, 1.3)
  return 0.31 * lit, 0.2 * lit, 0.14 * lit
end

local function pebble(light)
  local lit = 1 + 0.35 * light
  return 0.44 * lit, 0.32 * lit, 0.23 * lit
end

local function nugget(light)
  return 0.95 + 0.25 * light, 0.68 + 0.3 * light, 0.12 + 0.55 * tone.step(0.1, 1, light)
end

local function crystal(light)
  return 0.25 + 0.65 * tone.step(-0.1, 0.9, light), 0.76 + 0.34 * light, 0.98 + 0.18 * light
end

--- A cut gem: a flat table inside a ring of triangular facets. It gives what `lump` does.
local function gem(x, y, seed, sides)
  local sector = 2 * math.pi / sides
  local turn = noise.hash(seed) * sector
  local facing = ((math.atan(y, x) - turn) / sector + 0.5) // 1 * sector + turn
  local cos, sin = math.cos(facing), math.sin(facing)
  local out, across = x * cos + y * sin, y * cos - x * sin
  if out < 0.5 then return 1 - out, 0.2 + 0.4 * (y - x) + (math.abs(x - y + 0.2) < 0.12 and 0.45 or 0) end
  if math.abs(across) > (1 - out) * math.tan(sector / 2) then facing = facing + (across > 0 and 0.7 or -0.7) end
  return 1 - out, 0.8 * math.sin(facing) - 0.6 * math.cos(facing)
end

--- What lies on a tile: a large piece near the middle, and smaller ones around it.
local PIECES = {
  [DIRT] = { shape = lump, paint = pebble, first = 0, others = 0.19, most = 2, reach = 0.52 },
  [ROCK] = { most = -1 },
  [GOLD] = { shape = lump, paint = nugget, first = 0.33, others = 0.21, most = 5, reach = 0.53 },
  [DIAMOND] = { shape = gem, paint = crystal, first = 0.44, others = 0.17, most = 4, reach = 0.63 },
}

local function boulder(x, y, cell, r, g, b)
  -- Squashing the corners in makes a round lump fill a square.
  local squash = (x ^ 4 + y ^ 4) ^ 0.25 / math.max(math.sqrt(x * x + y * y), 1e-9) / 0.93
  local u, v = x + 0.025 * noise.smooth(x * 4, y * 4, cell), y + 0.025 * noise.smooth(x * 4, y * 4, cell + 1.5)
  local inset, light = lump(u * squash, v * squash, cell, 9)
  local edge = tone.step(1, 0.88, math.max(math.abs(x), math.abs(y)))
  if inset < 0.035 or edge < 0.1 then
    local shade = 1 - 0.6 * tone.step(-0.2, 0.03, inset) * math.sqrt(edge)
    return r * shade, g * shade, b * shade
  end
  local crack = tone.bell(noise.fractal(x * 0.7, y * 0.7, cell * 0.77, 3), 0.03) * tone.step(0.75, 0.2, inset)
  local lit = (1 + 0.42 * light + 0.05 * noise.fractal(x * 4, y * 4, cell * 0.3, 3)) * (1 - 0.35 * crack)
  local stone = STONE[cell // VARIANTS]
  return stone[1] * lit + 0.02 * light, stone[2] * lit, stone[3] * lit - 0.03 * light
end

---@type art.Painter
return {
  width = 128,
  columns = VARIANTS,
  rows = 4,
  samples = 2,
  levels = 85,
  shade = function(x, y, cell)
    local kind = cell // VARIANTS
    local r, g, b = soil(x, y)
    if kind ~= DIRT then
      r, g, b = boulder(x, y, cell, r, g, b)
    end
    if kind == DIAMOND then
      local glow = tone.bell(math.sqrt(x * x + y * y), 0.6)
      g, b = g + 0.3 * glow, b + 0.5 * glow
    end
    local pieces = PIECES[kind]
    local count = pieces.most - cell % 3
    for index = count, kind == DIRT and 1 or 0, -1 do
      local seed = cell * 16 + index
      local angle = (index + 0.5 * noise.hash(seed, 1)) / count * 2 * math.pi + cell
      local reach = index == 0 and 0.05 or pieces.reach
      local radius = index == 0 and pieces.first or pieces.others * (0.6 + 0.5 * noise.hash(seed, 2))
      local u, v = (x - reach * math.cos(angle)) / radius, (y - reach * math.sin(angle)) / radius
      if u * u + v * v < 4 then
        local inset, light = pieces.shape(u, v, seed, 6 + cell % 2 * 2)
        local shade = 1 - 0.45 * tone.step(-0.35, 0, (pieces.shape(u - 0.1, v + 0.15, seed, 6 + cell % 2 * 2)))
        r, g, b = r * shade, g * shade, b * shade
        if inset > 0 then
          r, g, b = pieces.paint(light)
        end
      end
    end
    return r, g, b, 1
  end,
}
