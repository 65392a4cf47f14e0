--- Floored division and remainders: `//`, `%` and `math.fmod`.
local double_floats = require("runtime.compiler.types.double_floats")
local numbers = require("runtime.compiler.types.numbers")
local words = require("runtime.compiler.types.words")

local division = {}

--- A double-float's remainder is exact for whole numbers up to this.
local MOST_IN_A_PAIR = 2.0 ^ 44

--- A time that is less than this many seconds loses little in a float.
local SHORT_TIME = 4096

--- Each text is GLSL for the dividend and the divisor.
---@class mote.code.Division
---@field fold fun(a: number, b: number): number
---@field by_zero string
---@field float string
---@field pair string
---@field int string for a dividend and a result that each fit a word
---@field wide string for any integers; it also takes the division of their sizes
---@field is_remainder? boolean
---@field range fun(a: mote.code.Number, b: mote.code.Number): number, number

---@param how mote.code.Division
local function of_integers(unit, how, a, b)
  numbers.check_not_zero(unit, b, how.by_zero)
  local low, high = how.range(a, b)
  local dividend, divisor, is_short = words.both(a), words.both(b), words.magnitude(a) < words.WORD
  local int, upper
  if is_short and words.fit(low, high) then
    int = unit:emit("int", how.int, dividend, divisor)
  else
    local sizes =
      unit:emit("ivec4", is_short and "wide_divide_word(%s, %s)" or "wide_divide(%s, %s)", dividend, divisor)
    local both = unit:emit("ivec2", how.wide, dividend, divisor, sizes)
    int, upper = unit:emit("int", "%s.x", both), unit:emit("int", "%s.y", both)
  end

  local result
  if a.exact and b.exact then
    local float = how.is_remainder and not is_short and unit:emit("float", "lua_shorten(%s, %s)", a.float, b.float)
    result =
      words.attach(numbers.float(unit:emit("float", how.float, float or a.float, b.float)), int, upper, low, high)
  else
    result = words.integer(unit, int, upper, low, high)
  end
  result.reach = words.reach(how.is_remainder and b or a)
  if a.pair and not result.exact then result.pair = double_floats.exactly(unit, result) end
  return result
end

--- For a dividend that a float may not hold: a double-float, or a large integer.
---@param how mote.code.Division
local function of_pairs(unit, how, a, b)
  local divisor, is_timed = double_floats.exactly(unit, b), a.pair ~= nil or b.pair ~= nil
  local dividend = double_floats.exactly(unit, a)
  if how.is_remainder and a.int and words.magnitude(a) > MOST_IN_A_PAIR then
    dividend =
      unit:emit("vec2", "pair_of(wide_parts(%s))", unit:emit("ivec2", "wide_shorten(%s, %s)", words.both(a), divisor))
  end
  local result = double_floats.number(unit:emit("vec2", how.pair, dividend, divisor))
  local keeps_pair = is_timed
  if how.is_remainder then
    result.float = unit:emit("float", "pair_within(%s, %s)", result.pair, divisor)
    if b.constant then keeps_pair = math.abs(b.constant + 0.0) > (is_timed and SHORT_TIME or words.EXACT) end
  end
  return keeps_pair and result or numbers.float(result.float)
end

---@param how mote.code.Division
---@return mote.code.Arithmetic
local function divide(how)
  return function(unit, a, b)
    local are_integers = a.int and b.int
    if a.constant and b.constant and not (are_integers and b.constant == 0) then
      return numbers.constant(how.fold(a.constant, b.constant))
    end
    if are_integers then return of_integers(unit, how, a, b) end
    if a.pair or b.pair or a.int and not a.exact then return of_pairs(unit, how, a, b) end
    return numbers.float(unit:emit("float", how.float, a.float, b.float))
  end
end

division.floored = divide {
  fold = function(a, b)
    return a // b
  end,
  by_zero = "attempt to perform 'n//0'",
  float = "lua_floor_divide(%s, %s)",
  pair = "pair_floored(%s, %s).xy",
  int = "lua_floored(%s, %s).x",
  wide = "wide_floored(%s, %s, %s).xy",
  range = function(a, b)
    if a.low >= 0 and b.low >= 0 then return words.range(0, a.high // math.max(b.low, 1)) end
    return -words.magnitude(a), words.magnitude(a)
  end,
}

division.modulo = divide {
  fold = function(a, b)
    return a % b
  end,
  by_zero = "attempt to perform 'n%%0'",
  float = "lua_modulo(%s, %s)",
  pair = "pair_floored(%s, %s).zw",
  int = "lua_floored(%s, %s).y",
  wide = "wide_floored(%s, %s, %s).zw",
  is_remainder = true,
  range = function(_, b)
    return math.min(b.low + 1, 0.0), math.max(b.high - 1, 0.0)
  end,
}

division.fmod = divide {
  fold = math.fmod,
  by_zero = "bad argument #2 to 'fmod' (zero)",
  float = "lua_fmod(%s, %s)",
  pair = "pair_fmod(%s, %s)",
  int = "lua_truncated(%s, %s).y",
  wide = "wide_truncated(%s, %s, %s).zw",
  is_remainder = true,
  range = function(a, b)
    local most = math.max(words.magnitude(b) - 1, 0.0)
    return a.low < 0 and -most or 0.0, most
  end,
}

return division
