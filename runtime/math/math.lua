--- `mote.math`, as the Lua VM runs it. The compiler gives each function the same meaning on the GPU.
local color = require("runtime.math.color")
local errors = require("runtime.base.errors")
local noise = require("runtime.math.noise")
local vector = require("runtime.math.vector")

---@class mote.math
local functions = {}

---@alias mote.Mixable number|mote.VectorLike|mote.Color

local function refuse(call, place, wanted, value)
  return errors.raise("mote.math.%s: argument %d must be %s, not %s", call, place, wanted, errors.show(value))
end

--- The size that some arguments share: a vector's if there is one, or else a list's, in which z may be left out.
local function shared_size(...)
  local listed
  for place = 1, select("#", ...) do
    local value = select(place, ...)
    if vector.size_of(value) then return #value end
    if vector.list_size(value) then listed = math.max(listed or 3, #value) end
  end
  return listed
end

local function check_vector(call, place, value, size)
  if not size then refuse(call, place, "a vector", value) end
  if vector.size_of(value) == size then return value end
  if (vector.list_size(value) or math.huge) > size then refuse(call, place, "a mote.vec" .. size, value) end
  return vector.constructors[size](value)
end

local function check_pair(call, a, b)
  local size = shared_size(a, b)
  return check_vector(call, 1, a, size), check_vector(call, 2, b, size)
end

local function check_point(call, value, wanted)
  if (vector.size_of(value) or vector.list_size(value) or math.huge) > 3 then refuse(call, 1, wanted, value) end
  return value[1], value[2], value[3] or 0
end

local function dot(a, b)
  local sum = 0.0
  for index = 1, #a do
    sum = sum + 1.0 * a[index] * b[index]
  end
  return sum
end

local function length(v)
  return math.sqrt(dot(v, v))
end

---@param a mote.VectorLike
---@param b mote.VectorLike
---@return number
function functions.dot(a, b)
  return dot(check_pair("dot", a, b))
end

---@param a mote.VectorLike
---@param b mote.VectorLike
---@return mote.Vector
function functions.cross(a, b)
  return vector.cross(check_vector("cross", 1, a, 3), check_vector("cross", 2, b, 3))
end

---@param v mote.VectorLike
---@return number
function functions.length(v)
  return length(check_vector("length", 1, v, shared_size(v)))
end

---@param a mote.VectorLike
---@param b mote.VectorLike
---@return number
function functions.distance(a, b)
  local from, to = check_pair("distance", a, b)
  return length(to - from)
end

--- Zero stays zero.
---@param v mote.VectorLike
---@return mote.Vector
function functions.normalize(v)
  local checked = check_vector("normalize", 1, v, shared_size(v))
  local reach = length(checked)
  return checked / (reach == 0 and 1 or reach)
end

--- Extends a function of three numbers to vectors and colours, over whose components a number is spread.
local function componentwise(call, apply)
  return function(a, b, c)
    if type(a) == "number" and type(b) == "number" and type(c) == "number" then return apply(a, b, c) end
    local is_color = color.is(a) or color.is(b) or color.is(c)
    local size, given = is_color and 4 or shared_size(a, b, c), { a, b, c }
    for place = 1, 3 do
      local value = given[place]
      if type(value) == "number" then
        given[place] = { value, value, value, value }
      elseif is_color then
        given[place] = color.from(value) or refuse(call, place, "a number or a colour", value)
      elseif size then
        given[place] = check_vector(call, place, value, size)
      else
        refuse(call, place, "a number, a vector or a mote.color", value)
      end
    end

    local result = {}
    for index = 1, size do
      result[index] = apply(given[1][index], given[2][index], given[3][index])
    end
    return is_color and color.new(result) or vector.constructors[size](result)
  end
end

local function clamp(x, low, high)
  return math.min(math.max(x, low), high)
end

--- `t` is not clamped.
---@type fun(a: mote.Mixable, b: mote.Mixable, t: mote.Mixable): any
functions.mix = componentwise("mix", function(a, b, t)
  return a + (b - a) * t
end)

--- If the bounds are crossed, `high` wins.
---@type fun(x: mote.Mixable, low: mote.Mixable, high: mote.Mixable): any
functions.clamp = componentwise("clamp", clamp)

--- From 0 at `from` to 1 at `to`, which may be the lesser. Equal edges give 0 below them, and 1 from there on.
---@type fun(from: mote.Mixable, to: mote.Mixable, x: mote.Mixable): any
functions.smoothstep = componentwise("smoothstep", function(from, to, x)
  if from == to then return x < from and 0.0 or 1.0 end
  local t = clamp((x - from) / (to - from), 0.0, 1.0)
  return t * t * (3 - 2 * t)
end)

--- 24 bits in [0, 1), from the floors of one to four numbers or vectors, modulo 2^32.
---@param ... number|mote.VectorLike
---@return number
function functions.hash(...)
  local count, numbers = select("#", ...), {}
  if count < 1 or count > 4 then errors.raise("mote.math.hash: takes 1 to 4 arguments, not %d", count) end
  for place = 1, count do
    local value = select(place, ...)
    if type(value) == "number" then
      numbers[#numbers + 1] = value
    else
      local size = shared_size(value) or refuse("hash", place, "a number or a vector", value)
      table.move(check_vector("hash", place, value, size), 1, size, #numbers + 1, numbers)
    end
  end
  return noise.hash(numbers)
end

--- Smooth, from about -1 to 1, with features about a unit apart. An axis that is left out is 0.
---@param x number|mote.VectorLike
---@param y? number
---@param z? number
---@return number
function functions.noise(x, y, z)
  if type(x) ~= "number" then
    if y ~= nil then refuse("noise", 1, "a number, since more follow", x) end
    return noise.at(check_point("noise", x, "a number, a mote.vec2 or a mote.vec3"))
  end
  if y ~= nil and type(y) ~= "number" then refuse("noise", 2, "a number", y) end
  if z ~= nil and type(z) ~= "number" then refuse("noise", 3, "a number", z) end
  return noise.at(x, y or 0, z or 0)
end

--- A smooth flow with no divergence, of mean length 1.
---@param point mote.VectorLike
---@return mote.Vector
function functions.curl(point)
  return vector.vec3(noise.curl(check_point("curl", point, "a mote.vec2 or a mote.vec3")))
end

return functions
