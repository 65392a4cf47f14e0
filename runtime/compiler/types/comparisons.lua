--- Comparisons of numbers, and the functions that choose by one. As in Lua, an integer is not rounded to be compared.
local double_floats = require("runtime.compiler.types.double_floats")
local numbers = require("runtime.compiler.types.numbers")
local values = require("runtime.compiler.types.values")
local words = require("runtime.compiler.types.words")

local comparisons = {}

--- Rounding in a large integer does not show in its comparison with a number that is no greater than this.
local SMALL = words.EXACT - 2 * numbers.MOST_SLACK

local ZERO = numbers.float { type = "float", form = "0.0" }

local function is_small(a)
  return a.constant and math.abs(a.constant + 0.0) <= SMALL or a.int and a.low >= -SMALL and a.high <= SMALL
end

--- Whether the comparison would be wrong if `a` is an integer whose float has been rounded.
local function needs_words(a, b)
  return a.int and not a.exact and not is_small(b)
end

--- A float constant with a whole value is compared as the integer that it equals.
local function as_integer(a)
  local whole = a.constant and not a.int and math.tointeger(a.constant)
  return whole and numbers.constant(whole) or a
end

---@alias mote.code.Comparison fun(unit: mote.code.Unit, a: mote.code.Number, b: mote.code.Number): mote.code.Value

---@return mote.code.Comparison
local function comparison(operator, wide_form, pair_form, fold)
  local float_form = "%s " .. operator .. " %s && lua_ordered(%s, %s)"
  return function(unit, a, b)
    if a.constant and b.constant then return values.uniform_boolean(fold(a.constant, b.constant)) end
    local is_wide = needs_words(a, b) or needs_words(b, a)
    if is_wide and as_integer(a).int and as_integer(b).int then
      return values.boolean(unit:emit("bool", wide_form, words.both(as_integer(a)), words.both(as_integer(b))))
    end
    -- A driver may take `x == x` to be true.
    if a.float == b.float and operator ~= "<" then
      return values.boolean(unit:emit("bool", "!lua_is_nan(%s)", a.float))
    end
    if is_wide or a.pair and not a.int or b.pair and not b.int then
      return values.boolean(
        unit:emit("bool", pair_form, double_floats.exactly(unit, a), double_floats.exactly(unit, b))
      )
    end
    if a.base and b.base then
      a, b = numbers.subtract(unit, a, b), ZERO
    end
    return values.boolean(unit:emit("bool", float_form, a.float, b.float, a.float, b.float))
  end
end

comparisons.less = comparison("<", "lua_less(%s, %s)", "pair_less(%s, %s)", function(a, b)
  return a < b
end)
comparisons.at_most = comparison("<=", "lua_at_most(%s, %s)", "pair_at_most(%s, %s)", function(a, b)
  return a <= b
end)
comparisons.equal = comparison("==", "%s == %s", "pair_equal(%s, %s)", function(a, b)
  return a == b
end)

---@type mote.code.Arithmetic
function comparisons.min(unit, a, b)
  local least = numbers.select(unit, comparisons.less(unit, b, a), b, a)
  if not least.int or least.constant then return least end
  return words.bound(least, least.low, math.min(a.high, b.high))
end

---@type mote.code.Arithmetic
function comparisons.max(unit, a, b)
  local most = numbers.select(unit, comparisons.less(unit, a, b), b, a)
  if not most.int or most.constant then return most end
  return words.bound(most, math.max(a.low, b.low), most.high)
end

---@param unit mote.code.Unit
---@param a mote.code.Number not a constant
---@return mote.code.Number
function comparisons.abs(unit, a)
  local float = unit:emit("float", "abs(%s)", a.float)
  if not (a.int or a.pair) then return numbers.float(float) end
  local size = numbers.select(unit, values.boolean(unit:emit("bool", "%s < 0.0", a.float)), numbers.negate(unit, a), a)
  -- The least integer is its own negative.
  if a.int and a.low <= -words.HUGE and words.reach(a) >= words.HUGE then return size end
  size.float, size.base, size.rest = float, nil, nil
  return a.int and words.bound(size, 0.0, words.magnitude(a)) or size
end

return comparisons
