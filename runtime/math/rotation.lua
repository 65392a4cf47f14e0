--- `mote.rotation`: a unit quaternion.
local Reader = require("runtime.effect.schema.table_cursor")
local field = require("runtime.effect.schema.types")
local vector = require("runtime.math.vector")

---@class mote.Rotation
---@field x number
---@field y number
---@field z number
---@field w number
---@field [string] any
local Rotation = { __name = "mote.rotation" }

-- It is indexed and compared as a vec4 is, which is how the GPU holds it.
for _, name in ipairs { "__index", "__newindex", "__eq" } do
  Rotation[name] = vector.classes[4][name]
end

local AXIS, ANGLE = field.vector {}, field.number {}

--- `a * b` turns by b and then by a. `a * v` turns the vector v.
function Rotation.__mul(a, b)
  if getmetatable(a) ~= Rotation then
    Reader.new("mote.rotation"):refuse("on the left of `*`, with a rotation or a vector after it", a)
  end
  local axis = vector.vec3(a.x, a.y, a.z)
  if getmetatable(b) ~= Rotation then
    local point = vector.vec3(b)
    local twice = vector.cross(axis, point) * 2
    return point + twice * a.w + vector.cross(axis, twice)
  end
  local other = vector.vec3(b.x, b.y, b.z)
  local product = other * a.w + axis * b.w + vector.cross(axis, other)
  return setmetatable(
    { x = product.x, y = product.y, z = product.z, w = a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z },
    Rotation
  )
end

function Rotation.__tostring(self)
  return ("rotation(%s, %s, %s, %s)"):format(self.x, self.y, self.z, self.w)
end

--- Anticlockwise, as seen from the axis's tip.
---@param axis mote.VectorLike
---@param angle number in radians
---@return mote.Rotation
return function(axis, angle)
  local direction = vector.vec3(field.argument("mote.rotation", "axis", AXIS, axis))
  local half, length = field.argument("mote.rotation", "angle", ANGLE, angle) / 2, vector.length(direction)
  if length == 0 then Reader.new("mote.rotation"):fail("the axis must not be zero") end
  local sine = math.sin(half) / length
  return setmetatable(
    { x = direction.x * sine, y = direction.y * sine, z = direction.z * sine, w = math.cos(half) },
    Rotation
  )
end
