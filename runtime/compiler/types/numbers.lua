--- Lua's arithmetic and comparisons.
---
--- An integer is worked out twice, as an int and as a float, and the representation that nothing reads is dropped. So `i * 2` and
--- `i * 2.5` give the same GLSL wherever only the float is used.
local values = require("runtime.compiler.types.values")

local numbers = {}

---@class mote.code.Number: mote.code.Value
---@field float mote.code.IrNode
---@field constant? number
---@field int? mote.code.IrNode an integer's low 32 bits
---@field low number the least that an integer can be
---@field high number
---@field exact? boolean whether an integer's float representation is free of rounding
---@field signed? boolean whether an integer is its int representation, read with a sign
---@field base? mote.code.IrNode the whole metres of a far number, which is a coordinate that may be far from the origin
---@field rest? mote.code.IrNode what a far number has beyond its base

local HUGE, EXACT, WORD = 2.0 ^ 63, 2.0 ^ 24, 2.0 ^ 32

--- Rounding in a large integer does not show in its sum or its comparison with one that is no greater than this.
local SMALL = 2.0 ^ 20

numbers.HUGE, numbers.EXACT = HUGE, EXACT

---@param ir_node mote.code.IrNode
---@return mote.code.Number
function numbers.float(ir_node)
  return { kind = "number", float = ir_node }
end

---@param int mote.code.IrNode
---@param float mote.code.IrNode
---@param low number
---@param high number
---@param exact? boolean true if the float representation is exact even beyond 2^24
---@return mote.code.Number
function numbers.integer(int, float, low, high, exact)
  low, high = low < -HUGE and -HUGE or low, high > HUGE and HUGE or high
  exact = exact or low >= -EXACT and high <= EXACT
  return { kind = "number", int = int, float = float, low = low, high = high, exact = exact }
end

--- An integer of which only the int representation has been worked out.
---@param unit mote.code.Unit
---@param int mote.code.IrNode
---@param low number
---@param high number
---@return mote.code.Number
function numbers.from_int(unit, int, low, high)
  local value = numbers.integer(int, unit:emit("float", low >= 0 and "float(uint(%s))" or "float(%s)", int), low, high)
  value.signed = low < 0
  return value
end

--- An integer from a float that has a whole value.
---@param unit mote.code.Unit
---@param float mote.code.IrNode
---@return mote.code.Number
function numbers.from_whole(unit, float)
  return numbers.integer(unit:emit("int", "lua_wrap(%s)", float), float, -HUGE, HUGE, true)
end

--- Each call makes its own word in the uniform block, so that the text does not depend on which numbers are equal.
---@param number number
---@return mote.code.Number
function numbers.constant(number)
  local float = { type = "float", datum = number }
  if math.type(number) == "float" then return { kind = "number", float = float, constant = number } end
  local value = numbers.integer({ type = "int", datum = number }, float, number + 0.0, number + 0.0)
  value.constant = number
  return value
end

---@param a mote.code.Number
---@return mote.code.Number
function numbers.to_float(a)
  return a.int and { kind = "number", float = a.float, constant = a.constant and a.constant + 0.0 } or a
end

---@param a mote.code.Number an integer
---@return number
function numbers.magnitude(a)
  return math.max(-a.low, a.high)
end

--- An integer as 64 bits, low word first.
---@param unit mote.code.Unit
---@param a mote.code.Number
---@return mote.code.IrNode
function numbers.wide(unit, a)
  if a.constant then return unit:emit("ivec2", "ivec2(%s, %s)", a.int, { type = "int", datum = a.constant >> 32 }) end
  if a.low >= 0 and a.high < WORD then return unit:emit("ivec2", "ivec2(%s, 0)", a.int) end
  if a.signed then return unit:emit("ivec2", "ivec2(%s, %s >> 31)", a.int, a.int) end
  return unit:emit("ivec2", "lua_widen(%s, %s)", a.int, a.float)
end

--- Whether floats can stand for two integers in a sum or a comparison.
local function floats_suffice(a, b)
  return a.exact and b.exact or a.low >= -SMALL and a.high <= SMALL or b.low >= -SMALL and b.high <= SMALL
end

local function integer_sum(unit, form, a, b, float, low, high)
  local int = unit:emit("int", form, a.int, b.int)
  if not floats_suffice(a, b) then float = unit:emit("float", "lua_refine(%s, %s)", int, float) end
  return numbers.integer(int, float, low, high)
end

local function far(float, base, rest)
  return { kind = "number", float = float, base = base, rest = rest }
end

---@alias mote.code.Arithmetic fun(unit: mote.code.Unit, a: mote.code.Number, b: mote.code.Number): mote.code.Number

---@type mote.code.Arithmetic
function numbers.add(unit, a, b)
  if a.constant and b.constant then return numbers.constant(a.constant + b.constant) end
  local float = unit:emit("float", "%s + %s", a.float, b.float)
  if a.int and b.int then return integer_sum(unit, "%s + %s", a, b, float, a.low + b.low, a.high + b.high) end
  if a.base and not b.base then return far(float, a.base, unit:emit("float", "%s + %s", a.rest, b.float)) end
  if b.base and not a.base then return far(float, b.base, unit:emit("float", "%s + %s", a.float, b.rest)) end
  return numbers.float(float)
end

---@type mote.code.Arithmetic
function numbers.subtract(unit, a, b)
  if a.constant and b.constant then return numbers.constant(a.constant - b.constant) end
  if a.base and b.base then
    return numbers.float(unit:emit("float", "lua_apart(%s, %s, %s, %s)", a.base, a.rest, b.base, b.rest))
  end
  local float = unit:emit("float", "%s - %s", a.float, b.float)
  if a.int and b.int then return integer_sum(unit, "%s - %s", a, b, float, a.low - b.high, a.high - b.low) end
  if a.base then return far(float, a.base, unit:emit("float", "%s - %s", a.rest, b.float)) end
  return numbers.float(float)
end

---@type mote.code.Arithmetic
function numbers.multiply(unit, a, b)
  if a.constant and b.constant then return numbers.constant(a.constant * b.constant) end
  local float = unit:emit("float", "%s * %s", a.float, b.float)
  if not (a.int and b.int) then return numbers.float(float) end
  local w, x, y, z = a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high
  return numbers.integer(unit:emit("int", "%s * %s", a.int, b.int), float, math.min(w, x, y, z), math.max(w, x, y, z))
end

---@type mote.code.Arithmetic
function numbers.divide(unit, a, b)
  if a.constant and b.constant then return numbers.constant(a.constant / b.constant) end
  return numbers.float(unit:emit("float", "lua_divide(%s, %s)", a.float, b.float))
end

---@type mote.code.Arithmetic
function numbers.power(unit, a, b)
  if a.constant and b.constant then return numbers.constant(a.constant ^ b.constant) end
  return numbers.float(unit:emit("float", "lua_power(%s, %s)", a.float, b.float))
end

---@param unit mote.code.Unit
---@param a mote.code.Number
---@return mote.code.Number
function numbers.negate(unit, a)
  if a.constant then return numbers.constant(-a.constant) end
  local float = unit:emit("float", "-%s", a.float)
  if not a.int then return numbers.float(float) end
  return numbers.integer(unit:emit("int", "-%s", a.int), float, -a.high, -a.low, a.exact)
end

---@param unit mote.code.Unit
---@param a mote.code.Number
---@return mote.code.Number
function numbers.sqrt(unit, a)
  if a.constant then return numbers.constant(math.sqrt(a.constant)) end
  return numbers.float(unit:emit("float", "lua_sqrt(%s)", a.float))
end

---@alias mote.code.Comparison fun(unit: mote.code.Unit, a: mote.code.Number, b: mote.code.Number): mote.code.Value

local ZERO = { type = "float", form = "0.0" }

---@return mote.code.Comparison
local function comparison(operator, wide_form, fold)
  local float_form = "%s " .. operator .. " %s && lua_ordered(%s, %s)"
  return function(unit, a, b)
    if a.constant and b.constant then return values.uniform_boolean(fold(a.constant, b.constant)) end
    if a.int and b.int and not floats_suffice(a, b) then
      return values.boolean(unit:emit("bool", wide_form, numbers.wide(unit, a), numbers.wide(unit, b)))
    end
    -- A driver may take `x == x` to be true.
    if a.float == b.float and operator ~= "<" then
      return values.boolean(unit:emit("bool", "!lua_is_nan(%s)", a.float))
    end
    if a.base and b.base then
      a, b = numbers.subtract(unit, a, b), numbers.float(ZERO)
    end
    return values.boolean(unit:emit("bool", float_form, a.float, b.float, a.float, b.float))
  end
end

numbers.less = comparison("<", "lua_less(%s, %s)", function(a, b)
  return a < b
end)
numbers.at_most = comparison("<=", "lua_at_most(%s, %s)", function(a, b)
  return a <= b
end)
numbers.equal = comparison("==", "%s == %s", function(a, b)
  return a == b
end)

--- Faults if `a` is zero.
---@param unit mote.code.Unit
---@param a mote.code.Number
---@param message string
function numbers.check_not_zero(unit, a, message)
  if a.constant and a.constant ~= 0 or a.int and (a.low > 0 or a.high < 0) then return end
  unit:check(unit:emit("bool", "%s != 0.0", a.float), message)
end

local NO_BASE = { type = "float", form = "0.0" }

--- Makes the IR node that is one of several. A `false` among them stands for one that does not matter.
---@alias mote.code.Chooser fun(type: string, ir_nodes: (mote.code.IrNode|false)[]): mote.code.IrNode

local function choose_representation(choose, type, list, representation, otherwise)
  local ir_nodes = {}
  for index, a in ipairs(list) do
    ir_nodes[index] = a and (a[representation] or otherwise or a.float)
  end
  return choose(type, ir_nodes)
end

--- The number that is one of several. It is an integer if all are, and far if any is.
---@param list (mote.code.Number|false)[]
---@param choose mote.code.Chooser
---@return mote.code.Number
function numbers.one_of(list, choose)
  local is_integer, is_far, exact, low, high = true, false, true, HUGE, -HUGE
  for _, a in ipairs(list) do
    if a and a.int then
      exact, low, high = exact and a.exact == true, math.min(low, a.low), math.max(high, a.high)
    elseif a then
      is_integer, is_far = false, is_far or a.base ~= nil
    end
  end
  local float = choose_representation(choose, "float", list, "float")
  if is_integer then
    return numbers.integer(choose_representation(choose, "int", list, "int"), float, low, high, exact)
  end
  if not is_far then return numbers.float(float) end
  return far(
    float,
    choose_representation(choose, "float", list, "base", NO_BASE),
    choose_representation(choose, "float", list, "rest")
  )
end

---@param unit mote.code.Unit
---@param condition mote.code.Value a boolean
---@param a mote.code.Number
---@param b mote.code.Number
---@return mote.code.Number
function numbers.select(unit, condition, a, b)
  local if_so, if_not = a.constant, b.constant
  if condition.constant ~= nil and if_so and if_not then
    return numbers.constant(condition.constant and if_so or if_not)
  end
  return numbers.one_of({ a, b }, function(type, ir_nodes)
    local yes, no = ir_nodes[1], ir_nodes[2]
    ---@cast yes mote.code.IrNode
    ---@cast no mote.code.IrNode
    return yes == no and yes or unit:emit(type, "%s ? %s : %s", condition.ir_node, yes, no)
  end)
end

---@type mote.code.Arithmetic
function numbers.min(unit, a, b)
  local least = numbers.select(unit, numbers.less(unit, b, a), b, a)
  if not (a.int and b.int) or least.constant then return least end
  return numbers.integer(least.int, least.float, least.low, math.min(a.high, b.high), least.exact)
end

---@type mote.code.Arithmetic
function numbers.max(unit, a, b)
  local most = numbers.select(unit, numbers.less(unit, a, b), b, a)
  if not (a.int and b.int) or most.constant then return most end
  return numbers.integer(most.int, most.float, math.max(a.low, b.low), most.high, most.exact)
end

return numbers
