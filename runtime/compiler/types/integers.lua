--- The operators that can raise in Lua: floored division, remainders, and those on bits.
local numbers = require("runtime.compiler.types.numbers")

local integers = {}

local HUGE = numbers.HUGE

--- For bit operators, indices and the like: a float must have a whole value.
---@param unit mote.code.Unit
---@param a mote.code.Number
---@return mote.code.Number
function integers.convert(unit, a)
  if a.int then return a end
  local whole = a.constant and math.tointeger(a.constant)
  if whole then return numbers.constant(whole) end
  unit:check(unit:emit("bool", "lua_is_whole(%s)", a.float), "number has no integer representation")
  return numbers.from_whole(unit, a.float)
end

---@class mote.code.Division
---@field fold fun(a: number, b: number): number
---@field by_zero string
---@field float string
---@field int string
---@field range fun(a: mote.code.Number, b: mote.code.Number): number, number

---@param division mote.code.Division
---@return mote.code.Arithmetic
local function divide(division)
  return function(unit, a, b)
    local are_integers = a.int and b.int
    if a.constant and b.constant and not (are_integers and b.constant == 0) then
      return numbers.constant(division.fold(a.constant, b.constant))
    end
    local float = unit:emit("float", division.float, a.float, b.float)
    if not are_integers then return numbers.float(float) end

    numbers.check_not_zero(unit, b, division.by_zero)
    local int = unit:emit("int", division.int, numbers.wide(unit, a), numbers.wide(unit, b))
    local low, high = division.range(a, b)
    if a.exact and b.exact then return numbers.integer(int, float, low, high) end
    return numbers.from_int(unit, int, low, high)
  end
end

integers.floor_divide = divide {
  fold = function(a, b)
    return a // b
  end,
  by_zero = "attempt to perform 'n//0'",
  float = "lua_floor_divide(%s, %s)",
  int = "lua_floored(%s, %s).x",
  range = function(a, b)
    if a.low >= 0 and b.low >= 0 then return 0.0, a.high // math.max(b.low, 1) end
    return -numbers.magnitude(a), numbers.magnitude(a)
  end,
}

integers.modulo = divide {
  fold = function(a, b)
    return a % b
  end,
  by_zero = "attempt to perform 'n%%0'",
  float = "lua_modulo(%s, %s)",
  int = "lua_floored(%s, %s).y",
  range = function(_, b)
    return math.min(b.low + 1, 0.0), math.max(b.high - 1, 0.0)
  end,
}

integers.fmod = divide {
  fold = math.fmod,
  by_zero = "bad argument #2 to 'fmod' (zero)",
  float = "lua_fmod(%s, %s)",
  int = "lua_truncated(%s, %s).y",
  range = function(a, b)
    local most = math.max(numbers.magnitude(b) - 1, 0.0)
    return a.low < 0 and -most or 0.0, most
  end,
}

---@return mote.code.Arithmetic
local function on_bits(fold, apply)
  return function(unit, a, b)
    a, b = integers.convert(unit, a), integers.convert(unit, b)
    if a.constant and b.constant then return numbers.constant(fold(a.constant, b.constant)) end
    return numbers.from_int(unit, apply(unit, a, b))
  end
end

--- The range of numbers that have no more bits than `a` or `b`.
local function covering(a, b)
  local most, power = math.max(numbers.magnitude(a), numbers.magnitude(b)), 1.0
  while power <= most do
    power = power * 2
  end
  return (a.low < 0 or b.low < 0) and -power or 0.0, power - 1
end

integers.band = on_bits(function(a, b)
  return a & b
end, function(unit, a, b)
  local int = unit:emit("int", "%s & %s", a.int, b.int)
  if a.low < 0 and b.low < 0 then return int, covering(a, b) end
  return int, 0.0, math.min(a.low >= 0 and a.high or HUGE, b.low >= 0 and b.high or HUGE)
end)

integers.bor = on_bits(function(a, b)
  return a | b
end, function(unit, a, b)
  return unit:emit("int", "%s | %s", a.int, b.int), covering(a, b)
end)

integers.bxor = on_bits(function(a, b)
  return a ~ b
end, function(unit, a, b)
  return unit:emit("int", "%s ^ %s", a.int, b.int), covering(a, b)
end)

--- The range of `a` moved left by from `least` to `most` bits.
local function shifted_range(a, least, most)
  local factor = 2.0 ^ math.min(most, 64)
  if a.low >= 0 then return 0.0, a.high * factor // 1 end
  if most <= -32 then return 0.0, math.max(2.0 ^ (64 + most) - 1, 0.0) end
  if least >= 0 then return a.low * factor, math.max(a.high, 0.0) * factor end
  return -HUGE, HUGE
end

integers.shift_left = on_bits(function(a, b)
  return a << b
end, function(unit, a, b)
  return unit:emit("int", "lua_shift(%s, %s)", numbers.wide(unit, a), b.float), shifted_range(a, b.low, b.high)
end)

integers.shift_right = on_bits(function(a, b)
  return a >> b
end, function(unit, a, b)
  return unit:emit("int", "lua_shift(%s, -%s)", numbers.wide(unit, a), b.float), shifted_range(a, -b.high, -b.low)
end)

---@param unit mote.code.Unit
---@param a mote.code.Number
---@return mote.code.Number
function integers.bnot(unit, a)
  return numbers.subtract(unit, numbers.constant(-1), integers.convert(unit, a))
end

return integers
