--- A fighter from above, nose along +X, in nine frames that roll from -0.8 to 0.8 radians about that axis.
local mote = require "mote"
local faces = require "fighter"
local tone = require "tone"

local SUN = mote.vec3(0.35, 0.5, 0.79)

--- A face as the camera sees it, with its bounds and lighting.
---@param face art.Face
---@param roll number
---@return table
local function project(face, roll)
  local corners, sine, cosine = {}, math.sin(roll), math.cos(roll)
  for index, p in ipairs(face) do
    corners[index] = mote.vec3(p[1], p[2] * cosine - p[3] * sine, p[2] * sine + p[3] * cosine)
  end
  local a, b, c = table.unpack(corners)
  local u, v = b - a, c - a
  local nx, ny, nz = u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x
  local sun = (nx * SUN.x + ny * SUN.y + nz * SUN.z) / math.sqrt(nx * nx + ny * ny + nz * nz) * (nz < 0 and -1 or 1)
  -- stylua: ignore
  return {
    face = face, sun = tone.clamp(sun), area = nz, x = a.x, y = a.y, z = a.z,
    ux = u.x, uy = u.y, uz = u.z, vx = v.x, vy = v.y, vz = v.z,
    left = math.min(a.x, b.x, c.x), right = math.max(a.x, b.x, c.x),
    bottom = math.min(a.y, b.y, c.y), top = math.max(a.y, b.y, c.y),
  }
end

local frames = {}
for cell = 0, 8 do
  frames[cell] = {}
  for index, face in ipairs(faces) do
    frames[cell][index] = project(face, (cell - 4) * 0.2)
  end
end

---@type art.Painter
return {
  width = 192,
  columns = 3,
  rows = 3,
  samples = 2,
  levels = 63,
  shade = function(x, y, cell)
    local nearest, height = nil, -math.huge
    for _, seen in ipairs(frames[cell]) do
      if x >= seen.left and x <= seen.right and y >= seen.bottom and y <= seen.top then
        local dx, dy = x - seen.x, y - seen.y
        local s, t = (dx * seen.vy - dy * seen.vx) / seen.area, (dy * seen.ux - dx * seen.uy) / seen.area
        local z = seen.z + s * seen.uz + t * seen.vz
        if s >= 0 and t >= 0 and s + t <= 1 and z > height then
          nearest, height = seen, z
        end
      end
    end
    if not nearest then return 0, 0, 0, 0 end
    local roll = (cell - 4) * 0.2
    local r, g, b = nearest.face.paint(x, math.abs(y * math.cos(roll) + height * math.sin(roll)))
    local light, gleam = nearest.sun ^ 1.6, 0.25 * nearest.sun ^ 24
    return r * (0.24 + 0.8 * light) + gleam, g * (0.29 + 0.72 * light) + gleam, b * (0.42 + 0.56 * light) + gleam, 1
  end,
}
