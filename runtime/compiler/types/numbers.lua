--- Numbers, and Lua's arithmetic on them.
---
--- An integer is worked out twice, in words and as a float, and the representation that nothing reads is dropped. So
--- `i * 2` and `i * 2.5` give the same GLSL wherever only the float is used. Where the floats would lose the answer, as
--- when it may wrap, the result's float is made from its words.
local double_floats = require("runtime.compiler.types.double_floats")
local words = require("runtime.compiler.types.words")

local numbers = {}

---@class mote.code.Number: mote.code.Value
---@field float mote.code.IrNode
---@field constant? number
---@field int? mote.code.IrNode an integer's lower word
---@field upper? mote.code.IrNode its upper word, which `words.upper` reads
---@field low number the least that an integer can be
---@field high number
---@field reach? number see `words.reach`
---@field exact? boolean whether an integer's float is free of rounding
---@field slack? number otherwise, it is so while the integer is at least this far below 2^24
---@field pair? mote.code.IrNode a double-float's two floats
---@field tails? mote.code.IrNode a vec2: what the float of a param leaves over, for the few uses that need it
---@field dividend? mote.code.Number of a quotient, which a `for` over floats works out again with all its bits
---@field divisor? mote.code.Number
---@field base? mote.code.IrNode the whole metres of a far number, which is a coordinate that may be far from the origin
---@field rest? mote.code.IrNode what a far number has beyond its base

local HUGE = words.HUGE

--- A rounded float brings its error along when a sum takes it below 2^24. It may be taken this far, and no further.
numbers.MOST_SLACK = 2.0 ^ 22

---@param ir_node mote.code.IrNode
---@return mote.code.Number
function numbers.float(ir_node)
  return { kind = "number", float = ir_node }
end

--- Each call makes its own word in the uniform block, so that the text does not depend on which numbers are equal.
---@param number number
---@return mote.code.Number
function numbers.constant(number)
  local value = { kind = "number", float = { type = "float", datum = number }, constant = number }
  if math.type(number) == "float" then return value end
  return words.attach(value, { type = "int", datum = number }, nil, words.range(number, number))
end

---@param a mote.code.Number
---@return mote.code.Number
function numbers.to_float(a)
  return a.int and { kind = "number", float = a.float, pair = a.pair, constant = a.constant and a.constant + 0.0 } or a
end

--- Makes an integer of the result that floats have given. It needs that result's `reach` and `slack`.
local function as_integer(unit, result, operator, a, b, low, high)
  low, high = words.wrapped(low, high)
  local int, upper = words.combine(unit, operator, a, b, words.fit(low, high))
  if result.reach < HUGE and result.slack <= numbers.MOST_SLACK then
    return words.attach(result, int, upper, low, high)
  end
  local integer = words.integer(unit, int, upper, low, high)
  integer.reach, integer.pair = result.reach, result.pair and double_floats.exactly(unit, integer)
  return integer
end

--- The slack of a sum, as far as `a` may have been rounded.
local function slack_from(a, b)
  return a.exact and 0 or (a.slack or 0) + words.magnitude(b)
end

local function integer_sum(unit, result, operator, a, b, low, high)
  result.reach, result.slack = words.reach(a) + words.reach(b), math.max(slack_from(a, b), slack_from(b, a))
  return as_integer(unit, result, operator, a, b, low, high)
end

--- Terms may cancel, so the float of a double-float's sum is taken from its pair.
local function float_sum(unit, form, pair_form, a, b)
  if not (a.pair or b.pair) then return { kind = "number", float = unit:emit("float", form, a.float, b.float) } end
  return double_floats.number(unit:emit("vec2", pair_form, double_floats.of(a), double_floats.of(b)))
end

local function float_product(unit, form, pair_form, a, b)
  local pair = (a.pair or b.pair) and unit:emit("vec2", pair_form, double_floats.of(a), double_floats.of(b))
  return { kind = "number", float = unit:emit("float", form, a.float, b.float), pair = pair }
end

local function far(number, base, rest)
  number.base, number.rest = base, rest
  return number
end

---@alias mote.code.Arithmetic fun(unit: mote.code.Unit, a: mote.code.Number, b: mote.code.Number): mote.code.Number

---@type mote.code.Arithmetic
function numbers.add(unit, a, b)
  if a.constant and b.constant then return numbers.constant(a.constant + b.constant) end
  local sum = float_sum(unit, "%s + %s", "pair_add(%s, %s)", a, b)
  if a.int and b.int then return integer_sum(unit, sum, "+", a, b, a.low + b.low, a.high + b.high) end
  if a.base and not b.base then return far(sum, a.base, unit:emit("float", "%s + %s", a.rest, b.float)) end
  if b.base and not a.base then return far(sum, b.base, unit:emit("float", "%s + %s", a.float, b.rest)) end
  return sum
end

---@type mote.code.Arithmetic
function numbers.subtract(unit, a, b)
  if a.constant and b.constant then return numbers.constant(a.constant - b.constant) end
  if a.base and b.base and not (a.pair or b.pair) then
    return numbers.float(unit:emit("float", "lua_apart(%s, %s, %s, %s)", a.base, a.rest, b.base, b.rest))
  end
  local difference = float_sum(unit, "%s - %s", "pair_add(%s, -%s)", a, b)
  if a.int and b.int then return integer_sum(unit, difference, "-", a, b, a.low - b.high, a.high - b.low) end
  if a.base and not b.base then return far(difference, a.base, unit:emit("float", "%s - %s", a.rest, b.float)) end
  return difference
end

---@type mote.code.Arithmetic
function numbers.multiply(unit, a, b)
  if a.constant and b.constant then return numbers.constant(a.constant * b.constant) end
  local product = float_product(unit, "%s * %s", "pair_multiply(%s, %s)", a, b)
  if not (a.int and b.int) then return product end
  product.reach, product.slack = words.reach(a) * words.reach(b), math.max(a.slack or 0, b.slack or 0)
  local w, x, y, z = a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high
  return as_integer(unit, product, "*", a, b, math.min(w, x, y, z), math.max(w, x, y, z))
end

---@type mote.code.Arithmetic
function numbers.divide(unit, a, b)
  if a.constant and b.constant then return numbers.constant(a.constant / b.constant) end
  local quotient = float_product(unit, "lua_divide(%s, %s)", "pair_divide(%s, %s)", a, b)
  quotient.dividend, quotient.divisor = a, b
  return quotient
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
  local negative = numbers.float(unit:emit("float", "-%s", a.float))
  negative.pair = a.pair and unit:emit("vec2", "-%s", a.pair)
  if not a.int then return negative end
  negative.exact, negative.reach, negative.slack = a.exact, words.reach(a), a.slack or 0
  local zero = words.attach(numbers.float(a.float), { type = "int", form = "0" }, nil, 0.0, 0.0)
  return as_integer(unit, negative, "-", zero, a, -a.high, -a.low)
end

---@param unit mote.code.Unit
---@param a mote.code.Number
---@return mote.code.Number
function numbers.sqrt(unit, a)
  if a.constant then return numbers.constant(math.sqrt(a.constant)) end
  return numbers.float(unit:emit("float", "lua_sqrt(%s)", a.float))
end

--- Faults if `a` is zero.
---@param unit mote.code.Unit
---@param a mote.code.Number
---@param message string
function numbers.check_not_zero(unit, a, message)
  if a.constant and a.constant ~= 0 or a.int and (a.low > 0 or a.high < 0) then return end
  unit:check(unit:emit("bool", "%s != 0.0", a.float), message)
end

--- Makes the IR node that is one of several. A `false` among them stands for one that does not matter.
---@alias mote.code.Chooser fun(type: string, ir_nodes: (mote.code.IrNode|false)[]): mote.code.IrNode

local NO_BASE = { type = "float", form = "0.0" }

--- How to get each representation from a number that may lack it.
local STAND_INS = {
  upper = words.upper,
  pair = double_floats.of,
  base = function()
    return NO_BASE
  end,
  rest = function(a)
    return a.float
  end,
}

local function choose_representation(choose, type, list, name)
  local ir_nodes = {}
  for index, a in ipairs(list) do
    ir_nodes[index] = a and (a[name] or STAND_INS[name](a))
  end
  return choose(type, ir_nodes)
end

local function choose_integer(chosen, list, choose)
  local low, high = HUGE, -HUGE
  chosen.exact, chosen.reach, chosen.slack = true, 0, 0
  for _, a in ipairs(list) do
    if a then
      low, high, chosen.exact = math.min(low, a.low), math.max(high, a.high), chosen.exact and a.exact
      chosen.reach, chosen.slack = math.max(chosen.reach, words.reach(a)), math.max(chosen.slack, a.slack or 0)
    end
  end
  local int = choose_representation(choose, "int", list, "int")
  return words.attach(chosen, int, choose_representation(choose, "int", list, "upper"), low, high)
end

--- The number that is one of several. It is an integer if all are, and far or a double-float if any is.
---@param list (mote.code.Number|false)[]
---@param choose mote.code.Chooser
---@return mote.code.Number
function numbers.one_of(list, choose)
  local is_integer, is_far, has_pair = true, false, false
  for _, a in ipairs(list) do
    if a then
      is_integer, is_far, has_pair = is_integer and a.int ~= nil, is_far or a.base ~= nil, has_pair or a.pair ~= nil
    end
  end
  local chosen = numbers.float(choose_representation(choose, "float", list, "float"))
  if has_pair then chosen.pair = choose_representation(choose, "vec2", list, "pair") end
  if is_integer then return choose_integer(chosen, list, choose) end
  if not is_far then return chosen end
  local base = choose_representation(choose, "float", list, "base")
  return far(chosen, base, choose_representation(choose, "float", list, "rest"))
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

return numbers
