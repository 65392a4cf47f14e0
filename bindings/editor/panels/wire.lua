--- Lines in space, and their picture through a camera.
local mote = require("mote")
local vector = require("runtime.math.vector")

local vec3 = mote.vec3
local SIDES = 32

---@class mote.Wire
---@field origin mote.Vector that is added to each point
---@field turn? fun(point: mote.Vector): mote.Vector applied before that
---@field private ends number[] six for each line
local Wire = { X = vec3(1, 0, 0), Y = vec3(0, 1, 0), Z = vec3(0, 0, 1), ZERO = vec3(0, 0, 0) }
Wire.__index = Wire

---@return mote.Wire
function Wire.new()
  return setmetatable({ ends = {}, origin = Wire.ZERO }, Wire)
end

--- Two unit vectors at right angles to an axis, and then the axis as a unit.
---@param axis mote.Vector
---@return mote.Vector, mote.Vector, mote.Vector
function Wire.across(axis)
  local length = vector.length(axis)
  axis = length > 0 and axis / length or Wire.Y
  local side = vector.cross(axis, math.abs(axis.z) < 0.9 and Wire.Z or Wire.X)
  side = side / vector.length(side)
  return side, vector.cross(axis, side), axis
end

---@private
function Wire:add(ax, ay, az, bx, by, bz)
  local ends, origin = self.ends, self.origin
  local count, x, y, z = #ends, origin.x, origin.y, origin.z
  ends[count + 1], ends[count + 2], ends[count + 3] = ax + x, ay + y, az + z
  ends[count + 4], ends[count + 5], ends[count + 6] = bx + x, by + y, bz + z
end

---@param from mote.Vector
---@param to mote.Vector
function Wire:line(from, to)
  if self.turn then
    from, to = self.turn(from), self.turn(to)
  end
  self:add(from.x, from.y, from.z, to.x, to.y, to.z)
end

---@param from mote.Vector
---@param to mote.Vector
function Wire:arrow(from, to)
  local side, other = Wire.across(to - from)
  local neck, width = from + (to - from) * 0.85, vector.length(to - from) * 0.05
  self:line(from, to)
  for _, out in ipairs { side, other, -side, -other } do
    self:line(to, neck + out * width)
  end
end

--- In the plane of the unit vectors `u` and `v`.
---@param center mote.Vector
---@param radius number
---@param u mote.Vector
---@param v mote.Vector
---@param arc? number how far it goes from `u` towards `v`, if not all the way round
function Wire:circle(center, radius, u, v, arc)
  local step, ax, ay, az = (arc or (2 * math.pi)) / SIDES, nil, nil, nil
  for side = 0, radius < math.huge and SIDES or -1 do
    local c, s = radius * math.cos(side * step), radius * math.sin(side * step)
    local x, y, z = center.x + u.x * c + v.x * s, center.y + u.y * c + v.y * s, center.z + u.z * c + v.z * s
    if ax then self:add(ax, ay, az, x, y, z) end
    ax, ay, az = x, y, z
  end
end

---@param center mote.Vector
---@param radius number
---@param is_flat? boolean
function Wire:sphere(center, radius, is_flat)
  self:circle(center, radius, Wire.X, Wire.Y)
  if is_flat then return end
  self:circle(center, radius, Wire.X, Wire.Z)
  self:circle(center, radius, Wire.Y, Wire.Z)
end

--- About the origin.
---@param size mote.Vector
function Wire:box(size)
  local function corner(bits)
    return vec3(size.x * ((bits & 1) - 0.5), size.y * ((bits >> 1 & 1) - 0.5), size.z * ((bits >> 2) - 0.5))
  end
  for bits = 0, 7 do
    for axis = 0, 2 do
      if bits >> axis & 1 == 0 then self:line(corner(bits), corner(bits | 1 << axis)) end
    end
  end
end

--- What `ui.lines` takes. Lines are cut at the near plane.
---@param view table from `camera.view`, with a perspective
---@param box number[] the picture's left, top, width and height
---@return number[]
function Wire:project(view, box)
  local ends, flat, count, near = self.ends, {}, 0, view.near
  local ex, ey, ez = table.unpack(view.position)
  local right, up, ahead = view.right, view.up, view.forward
  local rx, ry, rz, ux, uy, uz, fx, fy, fz = right.x, right.y, right.z, up.x, up.y, up.z, ahead.x, ahead.y, ahead.z
  local middle_x, middle_y, scale = box[1] + box[3] / 2, box[2] + box[4] / 2, box[4] / 2 / math.tan(view.fov / 2)
  local function seen(at)
    local x, y, z = ends[at] - ex, ends[at + 1] - ey, ends[at + 2] - ez
    return x * rx + y * ry + z * rz, x * ux + y * uy + z * uz, x * fx + y * fy + z * fz
  end
  for at = 1, #ends, 6 do
    local ax, ay, az = seen(at)
    local bx, by, bz = seen(at + 3)
    if az < bz then
      ax, ay, az, bx, by, bz = bx, by, bz, ax, ay, az
    end
    if az > near then
      if bz < near then
        local share = (az - near) / (az - bz)
        bx, by, bz = ax + (bx - ax) * share, ay + (by - ay) * share, near
      end
      flat[count + 1], flat[count + 2] = middle_x + ax / az * scale, middle_y - ay / az * scale
      flat[count + 3], flat[count + 4] = middle_x + bx / bz * scale, middle_y - by / bz * scale
      count = count + 4
    end
  end
  return flat
end

return Wire
