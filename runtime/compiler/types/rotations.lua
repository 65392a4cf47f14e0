--- `mote.rotation`, as runtime/math/rotation.lua defines it.
local numbers = require("runtime.compiler.types.numbers")
local references = require("runtime.compiler.types.references")
local standard_math = require("runtime.compiler.builtins.standard_math")
local values = require("runtime.compiler.types.values")
local vectors = require("runtime.compiler.types.vectors")

local rotations = {}

local ROTATION, VEC3 = references.CLASSES.rotation, references.CLASSES.vec3
local add, multiply = numbers.add, numbers.multiply

rotations.CLASS = ROTATION
rotations.ONLY_PRODUCTS = "a mote.rotation can only be on the left of `*`, with a rotation or a vector after it"

---@type mote.code.Builtin
function rotations.new(unit, arguments, name)
  local use = "call " .. name .. " with"
  local axis = vectors.point(unit, values.need(unit, arguments[1] or values.NIL, use), use)
  local half = multiply(unit, values.need_number(unit, arguments[2] or values.NIL, use), numbers.constant(0.5))
  local length = numbers.sqrt(unit, vectors.dot(unit, axis, axis))
  numbers.check_not_zero(unit, length, "mote.rotation: the axis must not be zero")
  local sine, parts = numbers.divide(unit, standard_math.sin(unit, { half }, name), length), {}
  for index = 1, 3 do
    parts[index] = multiply(unit, axis[index], sine)
  end
  parts[4] = standard_math.cos(unit, { half }, name)
  return references.new(unit, ROTATION, parts)
end

local function turn(unit, a, point)
  local twice, parts = vectors.cross(unit, a, point), {}
  for index, part in ipairs(twice) do
    twice[index] = add(unit, part, part)
  end
  for index, part in ipairs(vectors.cross(unit, a, twice)) do
    parts[index] = add(unit, add(unit, point[index], multiply(unit, twice[index], a[4])), part)
  end
  return references.new(unit, VEC3, parts)
end

local function compose(unit, a, b)
  local parts = vectors.cross(unit, a, b)
  for index, part in ipairs(parts) do
    parts[index] = add(unit, add(unit, multiply(unit, b[index], a[4]), multiply(unit, a[index], b[4])), part)
  end
  parts[4] = numbers.subtract(unit, multiply(unit, a[4], b[4]), vectors.dot(unit, { a[1], a[2], a[3] }, b))
  return references.new(unit, ROTATION, parts)
end

--- Euler angles turn about Z, then X, then Y.
local function of_angles(unit, angles)
  local sines, cosines, parts = {}, {}, {}
  for axis = 1, 3 do
    local half = { multiply(unit, angles[axis], numbers.constant(0.5)) }
    sines[axis], cosines[axis] = standard_math.sin(unit, half, "math.sin"), standard_math.cos(unit, half, "math.cos")
  end
  for index, combine in ipairs { add, numbers.subtract, numbers.subtract, add } do
    local first, second
    for axis = 1, 3 do
      local own, other = (axis == index and sines or cosines)[axis], (axis == index and cosines or sines)[axis]
      first, second = first and multiply(unit, first, own) or own, second and multiply(unit, second, other) or other
    end
    parts[index] = combine(unit, first, second)
  end
  return parts
end

--- The quaternion that a value stands for: a rotation, its four numbers, or Euler angles.
---@param unit mote.code.Unit
---@param value mote.code.Value
---@param use string
---@return mote.code.Number[]
function rotations.assigned(unit, value, use)
  if (vectors.size_of(value) or 4) < 4 then return of_angles(unit, vectors.point(unit, value, use)) end
  return vectors.parts(unit, value, ROTATION, use)
end

--- `rotation * other`.
---@param unit mote.code.Unit
---@param rotation mote.code.Value
---@param other mote.code.Value
---@return mote.code.Reference
function rotations.multiply(unit, rotation, other)
  local use = "multiply a mote.rotation by"
  local parts = vectors.parts(unit, rotation, ROTATION, use)
  if other.class == ROTATION then return compose(unit, parts, vectors.parts(unit, other, ROTATION, use)) end
  return turn(unit, parts, vectors.point(unit, other, use))
end

return rotations
