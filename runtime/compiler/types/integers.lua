--- Floats as integers, and the operators on bits.
local double_floats = require("runtime.compiler.types.double_floats")
local numbers = require("runtime.compiler.types.numbers")
local words = require("runtime.compiler.types.words")

local integers = {}

local HUGE = words.HUGE

--- Whether an integer equals a float, and that integer.
---@param unit mote.code.Unit
---@param a mote.code.Number
---@return mote.code.IrNode
---@return mote.code.Number
function integers.equal_to(unit, a)
  if a.pair then return unit:emit("bool", "pair_is_whole(%s)", a.pair), double_floats.from_whole(unit, a.pair) end
  return unit:emit("bool", "lua_is_whole(%s)", a.float), words.from_whole(unit, a.float)
end

--- For bit operators and the like: a float must have a whole value.
---@param unit mote.code.Unit
---@param a mote.code.Number
---@return mote.code.Number
function integers.convert(unit, a)
  if a.int then return a end
  local whole = a.constant and math.tointeger(a.constant)
  if whole then return numbers.constant(whole) end
  local is_whole, integer = integers.equal_to(unit, a)
  unit:check(is_whole, "number has no integer representation")
  return integer
end

--- An integer's float is rounded too. That changes nothing, but keeps the GLSL the same as for a float.
---@param unit mote.code.Unit
---@param way "floor"|"ceil"|"trunc"
---@param a mote.code.Number
---@return mote.code.Number
function integers.round(unit, way, a)
  if a.pair then
    return a.int and a or double_floats.from_whole(unit, unit:emit("vec2", "pair_" .. way .. "(%s)", a.pair))
  end
  local float = unit:emit("float", way .. "(%s)", a.float)
  if not a.int then return words.from_whole(unit, float) end
  local same = { kind = "number", float = float, exact = a.exact, reach = a.reach, slack = a.slack }
  return words.attach(same, a.int, words.upper(a), a.low, a.high)
end

---@param fold fun(a: integer, b: integer): integer
---@param apply mote.code.Arithmetic
---@return mote.code.Arithmetic
local function on_bits(fold, apply)
  return function(unit, a, b)
    a, b = integers.convert(unit, a), integers.convert(unit, b)
    local left, right = a.constant, b.constant
    if left and right then
      return numbers.constant(fold(left --[[@as integer]], right --[[@as integer]]))
    end
    return apply(unit, a, b)
  end
end

local function on_each_word(unit, form, a, b, low, high)
  local upper = not words.fit(low, high) and unit:emit("int", form, words.upper(a), words.upper(b)) or nil
  return words.integer(unit, unit:emit("int", form, a.int, b.int), upper, low, high)
end

--- The range of numbers that have no more bits than `a` or `b`.
local function covering(a, b)
  local most, power = math.max(-a.low, -b.low, a.high + 1, b.high + 1), 1.0
  while power < most do
    power = power * 2
  end
  return (a.low < 0 or b.low < 0) and -power or 0.0, power - 1
end

integers.band = on_bits(function(a, b)
  return a & b
end, function(unit, a, b)
  if a.low < 0 and b.low < 0 then return on_each_word(unit, "%s & %s", a, b, covering(a, b)) end
  return on_each_word(
    unit,
    "%s & %s",
    a,
    b,
    0.0,
    math.min(a.low >= 0 and a.high or HUGE, b.low >= 0 and b.high or HUGE)
  )
end)

integers.bor = on_bits(function(a, b)
  return a | b
end, function(unit, a, b)
  return on_each_word(unit, "%s | %s", a, b, covering(a, b))
end)

integers.bxor = on_bits(function(a, b)
  return a ~ b
end, function(unit, a, b)
  return on_each_word(unit, "%s ^ %s", a, b, covering(a, b))
end)

--- The range of `a` moved left by from `least` to `most` bits.
local function shifted_range(a, least, most)
  local factor = 2.0 ^ math.min(most, 64)
  if a.low >= 0 and most <= 0 then return 0.0, a.high * factor // 1 end
  if a.low >= 0 then return words.wrapped(0.0, a.high * factor) end
  if most < 0 then return 0.0, math.max(2.0 ^ (64 + most) - 1, 0.0) end
  if least >= 0 then return words.wrapped(a.low * factor, math.max(a.high, 0.0) * factor) end
  return -HUGE, HUGE
end

--- The upper word is the lower word of a shift that goes 32 bits less far to the left.
local function shift(unit, a, by, low, high)
  local both = words.both(a)
  local upper = not words.fit(low, high) and unit:emit("int", "lua_shift(%s, %s - 32.0)", both, by) or nil
  return words.integer(unit, unit:emit("int", "lua_shift(%s, %s)", both, by), upper, low, high)
end

integers.shift_left = on_bits(function(a, b)
  return a << b
end, function(unit, a, b)
  return shift(unit, a, b.float, shifted_range(a, b.low, b.high))
end)

integers.shift_right = on_bits(function(a, b)
  return a >> b
end, function(unit, a, b)
  return shift(unit, a, { type = "float", form = "-%s", b.float }, shifted_range(a, -b.high, -b.low))
end)

---@param unit mote.code.Unit
---@param a mote.code.Number
---@return mote.code.Number
function integers.bnot(unit, a)
  return numbers.subtract(unit, numbers.constant(-1), integers.convert(unit, a))
end

return integers
