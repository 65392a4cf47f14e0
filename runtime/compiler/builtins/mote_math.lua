--- `mote.math`, as runtime/math/math.lua defines it.
local comparisons = require("runtime.compiler.types.comparisons")
local double_floats = require("runtime.compiler.types.double_floats")
local integers = require("runtime.compiler.types.integers")
local numbers = require("runtime.compiler.types.numbers")
local references = require("runtime.compiler.types.references")
local values = require("runtime.compiler.types.values")
local vectors = require("runtime.compiler.types.vectors")

---@type table<string, mote.code.Builtin>
local functions = {}

local VEC3, COLOR = references.CLASSES.vec3, references.CLASSES.color
local add, subtract, multiply, constant = numbers.add, numbers.subtract, numbers.multiply, numbers.constant

--- The first `count` arguments, and the words for a refusal of one.
local function take(unit, arguments, name, count)
  local list, use = {}, "call " .. name .. " with"
  for index = 1, count do
    list[index] = values.need(unit, arguments[index] or values.NIL, use)
  end
  return list, use
end

--- The class that some values share: a vector's if there is one, or else a list's, in which z may be left out.
local function shared_class(list)
  local size
  for _, value in ipairs(list) do
    if value.class then return references.CLASSES[value.class.glsl] end
    if vectors.list_size(value) then size = math.max(size or 3, vectors.list_size(value) or 0) end
  end
  return size and references.CLASSES["vec" .. size]
end

--- The components of each of `count` arguments, and their class.
local function take_vectors(unit, arguments, name, count, class)
  local list, use = take(unit, arguments, name, count)
  class = class or shared_class(list) or VEC3
  for index, value in ipairs(list) do
    if value.class == COLOR then unit:refuse("cannot %s a mote.color: make it a vector, with mote.vec4(c)", use) end
    list[index] = vectors.parts(unit, value, class, use)
  end
  return list, class
end

local function length(unit, parts)
  return numbers.sqrt(unit, vectors.dot(unit, parts, parts))
end

function functions.dot(unit, arguments, name)
  local list = take_vectors(unit, arguments, name, 2)
  return vectors.dot(unit, list[1], list[2])
end

function functions.cross(unit, arguments, name)
  local list = take_vectors(unit, arguments, name, 2, VEC3)
  return references.new(unit, VEC3, vectors.cross(unit, list[1], list[2]))
end

function functions.length(unit, arguments, name)
  return length(unit, take_vectors(unit, arguments, name, 1)[1])
end

function functions.distance(unit, arguments, name)
  local list, way = take_vectors(unit, arguments, name, 2), {}
  for index, from in ipairs(list[1]) do
    way[index] = subtract(unit, list[2][index], from)
  end
  return length(unit, way)
end

function functions.normalize(unit, arguments, name)
  local list, class = take_vectors(unit, arguments, name, 1)
  local reach = length(unit, list[1])
  reach = numbers.select(unit, comparisons.equal(unit, reach, constant(0.0)), constant(1.0), reach)
  return vectors.combine(unit, numbers.divide, references.new(unit, class, list[1]), reach)
end

--- Extends a function of three numbers to vectors and colours, over whose components a number is spread.
---@return mote.code.Builtin
local function componentwise(apply)
  return function(unit, arguments, name)
    local list, use = take(unit, arguments, name, 3)
    local is_color = list[1].class == COLOR or list[2].class == COLOR or list[3].class == COLOR
    local class, parts = is_color and COLOR or shared_class(list), {}
    for index, value in ipairs(list) do
      list[index] = class and vectors.spread(unit, value, class, use) or values.need_number(unit, value, use)
    end
    if not class then return apply(unit, list[1], list[2], list[3]) end
    for index = 1, class.size do
      parts[index] = apply(unit, list[1][index], list[2][index], list[3][index])
    end
    return references.new(unit, class, parts)
  end
end

local function clamp(unit, x, low, high)
  return comparisons.min(unit, comparisons.max(unit, x, low), high)
end

functions.clamp = componentwise(clamp)

functions.mix = componentwise(function(unit, a, b, t)
  return add(unit, a, multiply(unit, subtract(unit, b, a), t))
end)

functions.smoothstep = componentwise(function(unit, from, to, x)
  local beyond, width = subtract(unit, x, from), subtract(unit, to, from)
  return numbers.float(unit:emit("float", "lua_smoothstep(%s, %s)", beyond.float, width.float))
end)

--- A number's floor, modulo 2^32.
local function bits_of(unit, number)
  if number.int then return number.int end
  if number.constant then return constant(math.tointeger(number.constant // 1 % 2 ^ 32) or 0).int end
  return integers.round(unit, "floor", number).int
end

function functions.hash(unit, arguments, name)
  if #arguments < 1 or #arguments > 4 then unit:refuse("%s takes 1 to 4 arguments, not %d", name, #arguments) end
  local state = { type = "uint", form = "HASH_START" }
  for _, value in ipairs((take(unit, arguments, name, #arguments))) do
    for _, number in ipairs(value.kind == "number" and { value } or take_vectors(unit, { value }, name, 1)[1]) do
      state = unit:emit("uint", "hash_in(%s, uint(%s))", state, bits_of(unit, number))
    end
  end
  return numbers.float(unit:emit("float", "hash_out(%s)", state))
end

--- The cell of the noise's lattice that holds a vec2, a vec3 or a list.
local function simplex_of(unit, value, use)
  local parts = vectors.point(unit, value, use)
  local x, y, z = parts[1], parts[2], parts[3]
  if not (x.pair or y.pair or z.pair) then return { form = "simplex_around(%s)", vectors.pack(unit, parts) } end
  return { form = "pair_simplex(%s, %s, %s)", double_floats.of(x), double_floats.of(y), double_floats.of(z) }
end

function functions.noise(unit, arguments, name)
  local list, use = take(unit, arguments, name, 1)
  local point = list[1]
  if point.kind == "number" then
    point = { kind = "list", parts = { point, arguments[2] or values.NIL, arguments[3] or values.NIL } }
  elseif arguments[2] and arguments[2].kind ~= "nil" then
    unit:refuse("%s takes one vector, or up to three numbers", name)
  end
  return numbers.float(unit:emit("float", "noise_in(%s)", simplex_of(unit, point, use)))
end

function functions.curl(unit, arguments, name)
  local list, use = take(unit, arguments, name, 1)
  return references.new(unit, VEC3, vectors.unpack(unit:emit("vec3", "curl_in(%s)", simplex_of(unit, list[1], use)), 3))
end

return functions
