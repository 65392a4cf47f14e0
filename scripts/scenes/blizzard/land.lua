-- A mountain, and the wind over it.
local mote = require "mote"
local noise, smoothstep, vec3 = mote.math.noise, mote.math.smoothstep, mote.vec3

local SIZE, SKY = vec3(22, 6.4, 12), vec3(22, 8, 12)
local COLUMNS, ROWS = 155, 85
local TO_MOON = mote.math.normalize(vec3(0.8, 0.5, 0))

-- Each is x, z, a height from 0 to 1, and how far it reaches.
local PEAKS = { { -1.2, -1.5, 1, 3.9 }, { 3.4, -2.4, 0.62, 2.9 }, { -5.6, -1, 0.56, 2.8 } }

-- Folding noise about zero gives it crests.
local heights = mote.field {
  resolution = { COLUMNS, ROWS },
  fill = function(u, v)
    local x, z, bulk = (u - 0.5) * SIZE.x, (v - 0.5) * SIZE.z, 0
    for _, peak in ipairs(PEAKS) do
      local dx, dz = x - peak[1], z - peak[2]
      local away = 0.5 * math.sqrt(dx * dx + dz * dz) + 0.4 * (math.abs(dx - 0.25 * dz) + math.abs(dz))
      bulk = math.max(bulk, peak[3] * math.exp(-(away / peak[4]) ^ 1.15))
    end
    local crests, share, scale = 0, 0.5, 0.4
    for octave = 1, 4 do
      crests = crests + share * math.abs(noise(x * scale, z * scale, 7.3 * octave))
      share, scale = share * 0.5, scale * 2.1
    end
    return bulk + 0.07 - crests * (0.05 + 0.5 * math.min(bulk, 0.4))
  end,
}

local function height_at(x, z)
  return heights:sample(x / SIZE.x + 0.5, z / SIZE.z + 0.5) * SIZE.y
end

-- In m/s. It blows along +X, climbs the slopes, slows near the ground, and rolls over in the lee of the peak.
local wind = mote.field {
  resolution = { 24, 12, 12 },
  fill = function(u, v, w)
    local x, y, z = (u - 0.5) * SKY.x, v * SKY.y, (w - 0.5) * SKY.z
    local aloft = smoothstep(0, 4, y - height_at(x, z))
    local slope = (height_at(x + 1, z) - height_at(x - 1, z)) / 2
    local breeze = vec3(1, 0.5 * slope * (1 - aloft), 0) * (1.2 + 2.4 * aloft)
    local dx, dy = x - 5, y - 6
    local roll = vec3(dy, -dx, 0) * (1.6 * math.exp(-(dx * dx + dy * dy) / 10))
    return breeze + roll + mote.math.curl(vec3(x, y, z) / 5) * aloft
  end,
}

-- From 0 to 1. It lies in the valleys, and hides where the land ends.
local function mist_at(point)
  local outward = math.max(math.abs(point.x) / SIZE.x, math.abs(point.z) / SIZE.z)
  return math.max(0.12 + 0.45 * smoothstep(2.2, 0, point.y), smoothstep(0.38, 0.5, outward))
end

local function as_mesh()
  local lists, levels = { positions = {}, normals = {}, uvs = {}, triangles = {} }, {}
  local cell = SIZE.x / (COLUMNS - 1)
  for index = 0, COLUMNS * ROWS - 1 do
    levels[index] = heights:get(index % COLUMNS, index // COLUMNS) * SIZE.y
  end
  local function level(column, row)
    return levels[math.max(0, math.min(column, COLUMNS - 1)) + math.max(0, math.min(row, ROWS - 1)) * COLUMNS]
  end
  for index = 1, COLUMNS * ROWS do
    local column, row = (index - 1) % COLUMNS, (index - 1) // COLUMNS
    -- The moon is along +X. It looks that way, and sees how nearly the land comes between them.
    local y, clear = levels[index - 1], 1
    for step = 1, 6 do
      clear = math.min(clear, TO_MOON.y / TO_MOON.x - (level(column + step * step, row) - y) / (step * step * cell))
    end
    lists.positions[index] = { column * cell - SIZE.x / 2, y, (row / (ROWS - 1) - 0.5) * SIZE.z }
    lists.uvs[index] = { smoothstep(-0.1, 0.15, clear), 0 }
    lists.normals[index] =
      { level(column - 1, row) - level(column + 1, row), 2 * cell, level(column, row - 1) - level(column, row + 1) }
    if column > 0 and row > 0 then
      table.insert(lists.triangles, { index, index - COLUMNS, index - 1 })
      table.insert(lists.triangles, { index - 1, index - COLUMNS, index - COLUMNS - 1 })
    end
  end
  return mote.mesh(lists)
end

return {
  SIZE = SIZE,
  SKY = SKY,
  TO_MOON = TO_MOON,
  SUMMIT = vec3(PEAKS[1][1], height_at(PEAKS[1][1], PEAKS[1][2]), PEAKS[1][2]),
  heights = heights,
  height_at = height_at,
  mist_at = mist_at,
  mesh = as_mesh(),
  wind = wind,
}
