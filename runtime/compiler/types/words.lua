--- Lua's 64-bit integers, as two 32-bit words.
---
--- Each integer has a range. One whose range fits a word has only its lower word worked out. Any other has an upper word
--- too, which is dropped if nothing reads it, as in `x * 2654435761 & 0xffffffff`.
local words = {}

local HUGE, EXACT, WORD = 2.0 ^ 63, 2.0 ^ 24, 2.0 ^ 32

--- A range that reaches HUGE stands for one that reaches `math.maxinteger`. Floats hold every integer up to EXACT.
words.HUGE, words.EXACT, words.WORD = HUGE, EXACT, WORD

--- The floor of a float may be any integer. If its sums and products were taken to wrap for that, `math.floor(x) * 2`
--- would need other code than `math.floor(x) * 2.5`. So for that question alone, it is taken to be no larger than this.
words.FLOOR_REACH = 2.0 ^ 48

local ZERO = { type = "int", form = "0" }

--- A bound that may have been rounded, moved in a direction until it is sure to hold.
local function outward(bound, direction)
  if bound < 2.0 ^ 52 and bound > -2.0 ^ 52 then return bound end
  return bound + direction * math.abs(bound) * 2.0 ^ -50
end

--- The range of some integers that are known now.
---@param least number
---@param greatest number
---@return number low
---@return number high
function words.range(least, greatest)
  return outward(least + 0.0, -1), outward(greatest + 0.0, 1)
end

--- The range of a result, from the one that it would have if integers did not wrap.
---@param low number
---@param high number
---@return number low
---@return number high
function words.wrapped(low, high)
  low, high = outward(low, -1), outward(high, 1)
  if low < -HUGE or high >= HUGE then return -HUGE, HUGE end
  return low, high
end

--- Whether one word holds a range, with a sign or without.
---@param low number
---@param high number
---@return boolean
function words.fit(low, high)
  return low >= 0 and high < WORD or low >= -WORD / 2 and high < WORD / 2
end

---@param a mote.code.Number an integer
---@return number
function words.magnitude(a)
  return math.max(-a.low, a.high)
end

--- The magnitude that decides whether arithmetic on an integer may wrap.
---@param a mote.code.Number
---@return number
function words.reach(a)
  return math.min(words.magnitude(a), a.reach or a.exact and words.FLOOR_REACH or HUGE)
end

--- Makes an integer of a number whose float stands for it.
---@param number table a new one, with its `float`, and its `slack` if it has any
---@param int mote.code.IrNode
---@param upper mote.code.IrNode? it may be left out if the range fits a word
---@param low number
---@param high number
---@return mote.code.Number
function words.attach(number, int, upper, low, high)
  number.int, number.upper = int, upper
  return words.bound(number, low, high)
end

--- Sets the range of a new integer.
---@param number mote.code.Number
---@param low number
---@param high number
---@return mote.code.Number
function words.bound(number, low, high)
  local limit = EXACT - (number.slack or 0)
  number.low, number.high = low < -HUGE and -HUGE or low, high > HUGE and HUGE or high
  number.exact = number.exact or low >= -limit and high <= limit
  return number
end

---@param a mote.code.Number an integer
---@return mote.code.IrNode
function words.upper(a)
  if a.constant then return { type = "int", datum = a.constant >> 32 } end
  if not words.fit(a.low, a.high) then
    return a.upper --[[@as mote.code.IrNode]]
  end
  return a.low >= 0 and ZERO or { type = "int", form = "(%s >> 31)", a.int }
end

--- Both words, as an ivec2 with the lower first.
---@param a mote.code.Number an integer
---@return mote.code.IrNode
function words.both(a)
  return { type = "ivec2", form = "ivec2(%s, %s)", a.int, words.upper(a) }
end

--- An integer of which only the words have been worked out.
---@param unit mote.code.Unit
---@param int mote.code.IrNode
---@param upper mote.code.IrNode? it may be left out if the range fits a word
---@param low number
---@param high number
---@return mote.code.Number
function words.integer(unit, int, upper, low, high)
  local float = words.fit(low, high) and unit:emit("float", low >= 0 and "float(uint(%s))" or "float(%s)", int)
    or unit:emit("float", "wide_to_float(ivec2(%s, %s))", int, upper)
  return words.attach({ kind = "number", float = float }, int, upper, low, high)
end

--- An integer from a float that has a whole value.
---@param unit mote.code.Unit
---@param float mote.code.IrNode
---@return mote.code.Number
function words.from_whole(unit, float)
  local int, upper = unit:emit("int", "lua_wrap(%s)", float), unit:emit("int", "wide_from_float(%s).y", float)
  return words.attach({ kind = "number", float = float, exact = true }, int, upper, -HUGE, HUGE)
end

--- The words of a sum, a difference or a product.
---@param unit mote.code.Unit
---@param operator "+"|"-"|"*"
---@param a mote.code.Number
---@param b mote.code.Number
---@param fits? boolean whether the result fits a word
---@return mote.code.IrNode int
---@return mote.code.IrNode? upper
function words.combine(unit, operator, a, b, fits)
  local int = unit:emit("int", "%s " .. operator .. " %s", a.int, b.int)
  if fits then return int end
  local name = operator == "+" and "wide_add" or operator == "-" and "wide_subtract" or "wide_multiply"
  return int, unit:emit("int", name .. "(%s, %s).y", words.both(a), words.both(b))
end

return words
