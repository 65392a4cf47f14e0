--- The hash, noise and curl of `mote.math`, on plain numbers. shaders/library/noise.glsl does the same on the GPU,
--- and explains the constants.
local noise = {}

local WORD = 0xffffffff
local HASH_START = 0x9e3779b9
local STRIDE_X, STRIDE_Y, STRIDE_Z = 0x8da6b343, 0xd8163841, 0xcb1ab31f
local SHIFT_X, SHIFT_Y, SHIFT_Z = 0.3125, 0.140625, 0.546875
local NOISE_GAIN, CURL_GAIN = 28, 11.25

local function scramble(bits)
  bits = bits & WORD
  bits = (bits ~ bits >> 16) * 0x85ebca6b & WORD
  bits = (bits ~ bits >> 13) * 0xc2b2ae35 & WORD
  return bits ~ bits >> 16
end

--- A number's floor modulo 2^32, or 0 if it is not finite.
local function word_of(number)
  return math.tointeger(number // 1 % (WORD + 1)) or 0
end

---@param numbers number[]
---@return number
function noise.hash(numbers)
  local bits = HASH_START
  for _, number in ipairs(numbers) do
    bits = scramble(bits + word_of(number))
  end
  return (bits >> 8) / 2 ^ 24
end

--- Calls `visit(bits, falloff, x, y, z)` for each corner of the tetrahedron around a point, with the way from it.
local function each_corner(x, y, z, visit)
  x, y, z = x + SHIFT_X, y + SHIFT_Y, z + SHIFT_Z
  local skew = (x + y + z) / 3
  local i, j, k = (x + skew) // 1, (y + skew) // 1, (z + skew) // 1
  local unskew = (i + j + k) / 6
  x, y, z = x - i + unskew, y - j + unskew, z - k + unskew

  local xy, yz, xz = x >= y and 1 or 0, y >= z and 1 or 0, x >= z and 1 or 0
  local turn_x, turn_y, turn_z = 3 - xy - xz, 2 + xy - yz, 1 + xz + yz
  for corner = 0, 3 do
    local di, dj, dk = corner >= turn_x and 1 or 0, corner >= turn_y and 1 or 0, corner >= turn_z and 1 or 0
    local key = HASH_START + word_of(i + di) * STRIDE_X + word_of(j + dj) * STRIDE_Y + word_of(k + dk) * STRIDE_Z
    local dx, dy, dz = x - di + corner / 6, y - dj + corner / 6, z - dk + corner / 6
    visit(scramble(key), math.max(0.5 - dx * dx - dy * dy - dz * dz, 0), dx, dy, dz)
  end
end

local function signed_fraction(bits)
  return ((bits & WORD ~ 0x80000000) - 0x80000000) / 2 ^ 31
end

local function gradient(bits)
  return signed_fraction(bits), signed_fraction(bits << 3), signed_fraction(bits << 6)
end

---@param x number
---@param y number
---@param z number
---@return number
function noise.at(x, y, z)
  local sum = 0
  each_corner(x, y, z, function(bits, falloff, dx, dy, dz)
    local gx, gy, gz = gradient(bits)
    sum = sum + falloff ^ 3 * (gx * dx + gy * dy + gz * dz)
  end)
  return sum * NOISE_GAIN
end

---@param x number
---@param y number
---@param z number
---@return number, number, number
function noise.curl(x, y, z)
  local sum_x, sum_y, sum_z = 0, 0, 0
  each_corner(x, y, z, function(bits, falloff, dx, dy, dz)
    local xx, xy, xz = gradient(bits)
    local yx, yy, yz = gradient(bits << 9)
    local zx, zy, zz = gradient(bits << 18)
    local px, py, pz = xx * dx + xy * dy + xz * dz, yx * dx + yy * dy + yz * dz, zx * dx + zy * dy + zz * dz
    local square = falloff * falloff
    sum_x = sum_x + square * (falloff * (zy - yz) - 6 * (dy * pz - dz * py))
    sum_y = sum_y + square * (falloff * (xz - zx) - 6 * (dz * px - dx * pz))
    sum_z = sum_z + square * (falloff * (yx - xy) - 6 * (dx * py - dy * px))
  end)
  return sum_x * CURL_GAIN, sum_y * CURL_GAIN, sum_z * CURL_GAIN
end

return noise
