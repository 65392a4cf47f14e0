--- Operations on vectors and colours, a component at a time, and what may stand in for one.
local Unit = require("runtime.compiler.unit")
local comparisons = require("runtime.compiler.types.comparisons")
local errors = require("runtime.base.errors")
local numbers = require("runtime.compiler.types.numbers")
local references = require("runtime.compiler.types.references")
local tables = require("runtime.compiler.types.tables")
local values = require("runtime.compiler.types.values")

local vectors = {}

local COLOR, ROTATION, VEC2, VEC3 =
  references.CLASSES.color, references.CLASSES.rotation, references.CLASSES.vec2, references.CLASSES.vec3
local SWIZZLES = { "%s.x", "%s.y", "%s.z", "%s.w" }

--- The length of a list that may stand for a vector: the greatest, if it is one of several.
---@param value mote.code.Value
---@return integer?
function vectors.list_size(value)
  if value.kind == "list" then return #value.parts end
  local size
  for _, raw in ipairs(value.kind == "table" and value.candidates or {}) do
    local length = rawlen(raw)
    if length < 2 or length > 4 or type(rawget(raw, 1)) ~= "number" then return nil end
    size = math.max(size or 0, length)
  end
  return size
end

--- How many components a vector or such a list has.
---@param value mote.code.Value
---@return integer?
function vectors.size_of(value)
  return value.class and value.class.size or vectors.list_size(value)
end

--- A number, or `default` where the value is nil or false.
---@param unit mote.code.Unit
---@param value mote.code.Value
---@param default number
---@param use string
---@return mote.code.Number
function vectors.number_or(unit, value, default, use)
  local present, _, number = values.split(value)
  if not number then return numbers.constant(default) end
  number = values.need_number(unit, number, use)
  return present == Unit.TRUE and number
    or numbers.select(unit, values.boolean(present), number, numbers.constant(default))
end

--- The components of a vector or a list, cut or filled out to a class: with 0, or with 1 for alpha.
---@param unit mote.code.Unit
---@param value mote.code.Value
---@param class mote.code.VectorClass
---@param keys? string[] to read from a table in place of 1 to 4
---@return mote.code.Number[]
function vectors.resize(unit, value, class, keys)
  local given = value.kind == "vector" and references.read(unit, value --[[@as mote.code.Reference]]) or value.parts
  local parts = {}
  for index = 1, class.size do
    local part = given and (given[index] or values.NIL) or tables.field(unit, value, keys and keys[index] or index)
    parts[index] = vectors.number_or(unit, part, class == COLOR and index == 4 and 1 or 0, "make a vector from")
  end
  return parts
end

local function fits(value, class)
  if value.kind == "vector" then return value.class.size == class.size and value.class ~= ROTATION end
  local size = vectors.list_size(value)
  return size ~= nil and size <= class.size and (class ~= COLOR or size >= 3)
end

--- The components of a value that serves as one of a class.
---@param unit mote.code.Unit
---@param value mote.code.Value
---@param class mote.code.VectorClass
---@param use string such as "set p.velocity to"
---@return mote.code.Number[]
function vectors.parts(unit, value, class, use)
  if value.class == class then
    return references.read(unit, value --[[@as mote.code.Reference]])
  end
  if value.kind == "string" and class == COLOR then
    unit:refuse("a string is not a colour on the GPU: write mote.color(%s)", errors.show(value.text))
  end
  value = values.need(unit, value, use)
  if not fits(value, class) then
    unit:refuse("cannot %s %s: a %s is needed here", use, values.show(value), class.name)
  end
  return vectors.resize(unit, value, class)
end

--- As `vectors.parts`, but a vec3 may be an opaque colour, and a vec2 a vec3 with a z of 0.
---@param unit mote.code.Unit
---@param value mote.code.Value
---@param class mote.code.VectorClass
---@param use string
---@return mote.code.Number[]
function vectors.assigned(unit, value, class, use)
  local is_short = class == COLOR and value.class == VEC3 or class == VEC3 and value.class == VEC2
  return is_short and vectors.resize(unit, value, class) or vectors.parts(unit, value, class, use)
end

--- The components of a vec3, or of a vec2 with a z of 0.
---@param unit mote.code.Unit
---@param value mote.code.Value
---@param use string
---@return mote.code.Number[]
function vectors.point(unit, value, use)
  return value.class == VEC2 and vectors.resize(unit, value, VEC3) or vectors.parts(unit, value, VEC3, use)
end

--- As `vectors.parts`, but a number stands for every component.
---@param unit mote.code.Unit
---@param value mote.code.Value
---@param class mote.code.VectorClass
---@param use string
---@return mote.code.Number[]
function vectors.spread(unit, value, class, use)
  if value.kind == "optional" then value = values.need(unit, value, use) end
  return value.kind == "number" and { value, value, value, value } or vectors.parts(unit, value, class, use)
end

--- An operator of which at least one operand is a vector. As in the VM, the left one decides the class.
---@param unit mote.code.Unit
---@param apply mote.code.Arithmetic
---@param a mote.code.Value
---@param b mote.code.Value
---@return mote.code.Reference
function vectors.combine(unit, apply, a, b)
  local class, parts = a.class or b.class, {}
  local use = "combine a " .. class.name .. " with"
  local left, right = vectors.spread(unit, a, class, use), vectors.spread(unit, b, class, use)
  for index = 1, class.size do
    parts[index] = apply(unit, left[index], right[index])
  end
  return references.new(unit, class, parts)
end

---@param unit mote.code.Unit
---@param reference mote.code.Reference
---@param apply fun(unit: mote.code.Unit, part: mote.code.Number): mote.code.Number
---@return mote.code.Reference
function vectors.map(unit, reference, apply)
  local parts = {}
  for index, part in ipairs(references.read(unit, reference)) do
    parts[index] = apply(unit, part)
  end
  return references.new(unit, reference.class, parts)
end

---@param unit mote.code.Unit
---@param a mote.code.Reference
---@param b mote.code.Reference
---@return mote.code.IrNode
function vectors.equal(unit, a, b)
  -- Lua asks no metamethod whether a table equals itself, so a NaN in it does not count.
  if a == b then return Unit.TRUE end
  if a.class ~= b.class then return Unit.FALSE end
  local all, right = Unit.TRUE, references.read(unit, b)
  for index, part in ipairs(references.read(unit, a)) do
    all = values.both(unit, all, comparisons.equal(unit, part, right[index]).ir_node)
  end
  return all
end

---@param unit mote.code.Unit
---@param a mote.code.Number[]
---@param b mote.code.Number[]
---@return mote.code.Number
function vectors.dot(unit, a, b)
  local sum
  for index = 1, #a do
    local product = numbers.multiply(unit, numbers.to_float(a[index]), b[index])
    sum = sum and numbers.add(unit, sum, product) or product
  end
  return sum
end

---@param unit mote.code.Unit
---@param a mote.code.Number[]
---@param b mote.code.Number[]
---@return mote.code.Number[]
function vectors.cross(unit, a, b)
  local parts, multiply = {}, numbers.multiply
  for index = 1, 3 do
    local next, last = index % 3 + 1, (index + 1) % 3 + 1
    parts[index] = numbers.subtract(unit, multiply(unit, a[next], b[last]), multiply(unit, a[last], b[next]))
  end
  return parts
end

--- The GLSL vector of three numbers.
---@param unit mote.code.Unit
---@param parts mote.code.Number[]
---@return mote.code.IrNode
function vectors.pack(unit, parts)
  return unit:emit("vec3", "vec3(%s, %s, %s)", parts[1].float, parts[2].float, parts[3].float)
end

--- The components of a GLSL vector. They are far if it has a base.
---@param ir_node mote.code.IrNode
---@param size integer
---@param base? mote.code.IrNode
---@return mote.code.Number[]
function vectors.unpack(ir_node, size, base)
  local parts = {}
  for index = 1, size do
    local part = numbers.float { type = "float", form = SWIZZLES[index], ir_node }
    if base then
      part.base, part.rest = { type = "float", form = SWIZZLES[index], base }, part.float
      part.float = { type = "float", form = "(%s + %s)", part.base, part.rest }
    end
    parts[index] = part
  end
  return parts
end

return vectors
