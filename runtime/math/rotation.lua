--- `mote.rotation`: a unit quaternion.
local collections = require("runtime.base.collections")
local errors = require("runtime.base.errors")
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

--- The same limit as for an effect's numbers.
local LARGEST = 1e15

local function refuse(name, wanted, value)
  errors.raise("mote.rotation: %smust be %s, not %s", name, wanted, errors.show(value))
end

---@return number
local function check_number(name, value)
  if type(value) ~= "number" or value ~= value then refuse(name, "a number", value) end
  if value > LARGEST then refuse(name, ("at most %g"):format(LARGEST), value) end
  if value < -LARGEST then refuse(name, ("at least %g"):format(-LARGEST), value) end
  return value
end

---@return mote.Vector
local function check_axis(axis)
  local list = type(axis) == "table" and vector.components(axis) or {}
  local count = collections.list_length(list)
  if count ~= 2 and count ~= 3 then refuse("axis ", "a vector { x, y, z }", axis) end
  local x, y = check_number("axis[1] ", list[1]), check_number("axis[2] ", list[2])
  return vector.vec3(x, y, count == 3 and check_number("axis[3] ", list[3]) or 0)
end

--- `a * b` turns by b and then by a. `a * v` turns the vector v.
function Rotation.__mul(a, b)
  if getmetatable(a) ~= Rotation then refuse("", "on the left of `*`, with a rotation or a vector after it", a) end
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
  local direction = check_axis(axis)
  local half, length = check_number("angle ", angle) / 2, vector.length(direction)
  if length == 0 then errors.raise("mote.rotation: the axis must not be zero") end
  local sine = math.sin(half) / length
  return setmetatable(
    { x = direction.x * sine, y = direction.y * sine, z = direction.z * sine, w = math.cos(half) },
    Rotation
  )
end
