--- Repeatable randomness: the same arguments give the same number on any machine.
local noise = {}

local floor = math.floor

---@param a integer
---@param b? integer
---@param c? integer
---@return number value from 0 to 1
function noise.hash(a, b, c)
  local bits = (a * 0x9e3779b1 + (b or 0) * 0x7f4a7c15 + (c or 0) * 0x2545f491 + 0x632be5ab) & 0xffffffff
  bits = (bits ~ bits >> 16) * 0x45d9f3b5 & 0xffffffff
  bits = (bits ~ bits >> 15) * 0x6c8e9cf5 & 0xffffffff
  return (bits ~ bits >> 16) / 2 ^ 32
end

--- Both noises are read from a table of one tile, since a volume takes millions of samples.
local PERIOD, SIDE = 4, 64

--- The sum or the least of something over the lattice points around a place, which is given as the way to each.
---@alias art.Gather fun(total: number, dx: number, dy: number, dz: number, point: number[]): number

---@param seed integer
---@param start number
---@param gather art.Gather
---@param reach integer 0 for the corners of a place's cell, 1 for the cells around it as well
---@return number[] samples
local function tabulate(seed, start, gather, reach)
  local points, samples = {}, {}
  for index = 0, PERIOD ^ 3 - 1 do
    points[index] = { noise.hash(seed, index, 1), noise.hash(seed, index, 2), noise.hash(seed, index, 3) }
  end
  local step = PERIOD / SIDE
  for index = 0, SIDE ^ 3 - 1 do
    local x, y, z = index % SIDE * step, index // SIDE % SIDE * step, index // (SIDE * SIDE) * step
    local total = start
    for k = floor(z) - reach, floor(z) + 1 do
      for j = floor(y) - reach, floor(y) + 1 do
        for i = floor(x) - reach, floor(x) + 1 do
          total = gather(total, i - x, j - y, k - z, points[i % PERIOD + (j % PERIOD + k % PERIOD * PERIOD) * PERIOD])
        end
      end
    end
    samples[index + 1] = total
  end
  return samples
end

---@param samples number[]
---@return fun(x: number, y: number, z: number): number
local function interpolator(samples)
  local scale, mask = SIDE / PERIOD, SIDE - 1
  return function(x, y, z)
    x, y, z = x * scale, y * scale, z * scale
    local i, j, k = x // 1 | 0, y // 1 | 0, z // 1 | 0
    x, y, z = x - i, y - j, z - k
    local left, right = (i & mask) + 1, (i + 1 & mask) + 1
    local low, high = (j & mask) * SIDE, (j + 1 & mask) * SIDE
    local back, front = (k & mask) * SIDE * SIDE, (k + 1 & mask) * SIDE * SIDE
    local a = samples[left + low + back] * (1 - x) + samples[right + low + back] * x
    local b = samples[left + high + back] * (1 - x) + samples[right + high + back] * x
    local c = samples[left + low + front] * (1 - x) + samples[right + low + front] * x
    local d = samples[left + high + front] * (1 - x) + samples[right + high + front] * x
    return (a + (b - a) * y) * (1 - z) + (c + (d - c) * y) * z
  end
end

---@param distance number from -1 to 1
---@return number
local function weight(distance)
  local t = 1 - math.abs(distance)
  return t * t * t * (t * (t * 6 - 15) + 10)
end

---@type art.Gather
local function add_slope(total, dx, dy, dz, point)
  local slope = (point[1] - 0.5) * dx + (point[2] - 0.5) * dy + (point[3] - 0.5) * dz
  return total + 4 * slope * weight(dx) * weight(dy) * weight(dz)
end

---@type art.Gather
local function nearest(least, dx, dy, dz, point)
  local squared = (dx + point[1]) ^ 2 + (dy + point[2]) ^ 2 + (dz + point[3]) ^ 2
  return squared < least and squared or least
end

--- Along each axis.
noise.PERIOD = PERIOD

--- Gradient noise, from about -1 to 1.
noise.smooth = interpolator(tabulate(1, 0, add_slope, 0))

--- The squared distance to the nearest of some scattered points: round lumps at 0, with creases near 1 between them.
noise.cells = interpolator(tabulate(2, math.huge, nearest, 1))

--- Gradient noise with ever finer detail on top.
---@param x number
---@param y number
---@param z number
---@param octaves integer
---@return number
function noise.fractal(x, y, z, octaves)
  local total, share = 0, 1
  for _ = 1, octaves do
    total = total + share * noise.smooth(x, y, z)
    x, y, z, share = 1.6 * x - 1.2 * y + 0.37, 1.2 * x + 1.6 * y + 0.71, z * 2 + 1.3, share / 2
  end
  return total
end

--- As `fractal`, but the square from -1 to 1 in x and y tiles.
---@param x number
---@param y number
---@param z number
---@param octaves integer
---@return number
function noise.tiling(x, y, z, octaves)
  local total, share = 0, 1
  x, y = x * PERIOD / 2, y * PERIOD / 2
  for _ = 1, octaves do
    total = total + share * noise.smooth(x, y, z)
    x, y, z, share = 2 * x - y + 0.37, x + 2 * y + 0.71, z * 2 + 1.3, share / 2
  end
  return total
end

return noise
