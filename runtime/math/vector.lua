--- `mote.vec2`, `vec3` and `vec4`.
local errors = require("runtime.base.errors")

local vector = {}

---@class mote.Vector
---@field x number
---@field y number
---@field z number
---@field w number
---@operator add(mote.Vector|number[]|number): mote.Vector
---@operator sub(mote.Vector|number[]|number): mote.Vector
---@operator mul(mote.Vector|number[]|number): mote.Vector
---@operator div(mote.Vector|number[]|number): mote.Vector
---@operator idiv(mote.Vector|number[]|number): mote.Vector
---@operator mod(mote.Vector|number[]|number): mote.Vector
---@operator unm: mote.Vector

---@alias mote.VectorLike mote.Vector|number[]

local AXES = { "x", "y", "z", "w" }

--- The metatable of each size.
---@type table<integer, table>
vector.classes = {}

local sizes = {}

--- The components of a vector, or of a table with `x` and `y`, as a list. A list is given back as it is.
---@param value table
---@return any[]
function vector.components(value)
  if rawget(value, 1) ~= nil or rawget(value, "x") == nil then return value end
  return { value.x, value.y, value.z, value.w }
end

--- How many components a `mote.vec2`, `vec3` or `vec4` has. Nothing for any other value.
---@param value any
---@return integer?
function vector.size_of(value)
  return sizes[getmetatable(value)]
end

local function operand(value, size, index)
  if type(value) == "number" then return value end
  local fits = type(value) == "table" and (getmetatable(value) == nil or #value == size)
  local component = fits and (value[index] or index > 2 and 0)
  if type(component) ~= "number" then errors.raise("cannot combine a mote.vec%d with %s", size, errors.show(value)) end
  return component --[[@as number]]
end

--- What each binary operator does to one component.
---@type table<string, fun(a: number, b: number): number>
vector.OPERATORS = {
  __add = function(a, b)
    return a + b
  end,
  __sub = function(a, b)
    return a - b
  end,
  __mul = function(a, b)
    return a * b
  end,
  __div = function(a, b)
    return a / b
  end,
  __idiv = function(a, b)
    return a // b
  end,
  __mod = function(a, b)
    return a % b
  end,
}

local function define(size)
  local class = { __name = "mote.vec" .. size }
  vector.classes[size], sizes[class] = class, size

  for name, apply in pairs(vector.OPERATORS) do
    class[name] = function(a, b)
      local result = {}
      for index = 1, size do
        result[AXES[index]] = apply(operand(a, size, index), operand(b, size, index))
      end
      return setmetatable(result, class)
    end
  end
  function class.__unm(a)
    return a * -1
  end
  function class.__index(a, index)
    return AXES[index] and rawget(a, AXES[index])
  end
  function class.__newindex(a, key, value)
    rawset(a, AXES[key] or key, value)
  end
  function class.__len()
    return size
  end
  function class.__eq(a, b)
    return getmetatable(a) == getmetatable(b) and a.x == b.x and a.y == b.y and a.z == b.z and a.w == b.w
  end
  function class.__tostring(a)
    return ("vec%d(%s)"):format(size, table.concat(a, ", "))
  end

  --- One number fills every component, a table is copied, and components that are left out are 0.
  return function(...)
    local given, result = { ... }, {}
    local fill = select("#", ...) == 1 and type(given[1]) == "number" and given[1] or 0
    if type(given[1]) == "table" then given = vector.components(given[1]) end
    for index = 1, size do
      local component = given[index] == nil and fill or given[index]
      if type(component) ~= "number" then
        errors.raise("mote.vec%d: %s must be a number, not %s", size, AXES[index], errors.show(component))
      end
      result[AXES[index]] = component
    end
    return setmetatable(result, class)
  end
end

---@type fun(x?: number|mote.VectorLike, y?: number): mote.Vector
vector.vec2 = define(2)
---@type fun(x?: number|mote.VectorLike, y?: number, z?: number): mote.Vector
vector.vec3 = define(3)
---@type fun(x?: number|mote.VectorLike, y?: number, z?: number, w?: number): mote.Vector
vector.vec4 = define(4)

--- The constructor of each size.
---@type table<integer, fun(...): mote.Vector>
vector.constructors = { [2] = vector.vec2, [3] = vector.vec3, [4] = vector.vec4 }

--- The length of a plain list of two to four numbers. Nothing for any other value.
---@param value any
---@return integer?
function vector.list_size(value)
  if type(value) ~= "table" or getmetatable(value) or #value < 2 or #value > 4 then return nil end
  for index = 1, #value do
    if type(value[index]) ~= "number" then return nil end
  end
  return #value
end

---@param a mote.Vector
---@param b mote.Vector
---@return mote.Vector
function vector.cross(a, b)
  return vector.vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
end

---@param a mote.Vector
---@return number
function vector.length(a)
  return math.sqrt(1.0 * a.x * a.x + 1.0 * a.y * a.y + 1.0 * a.z * a.z)
end

return vector
