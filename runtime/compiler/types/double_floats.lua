--- Numbers that need more than a float's 24 bits, such as `env.time` in a long session.
---
--- Each is a double-float: a `pair` of floats whose sum has 48 bits. A sum, product or quotient of one is another. A
--- sine, or a remainder by a small number, is an ordinary float again, so the code after it pays nothing.
local words = require("runtime.compiler.types.words")

local double_floats = {}

---@param pair mote.code.IrNode a vec2
---@return mote.code.Number
function double_floats.number(pair)
  return { kind = "number", float = { type = "float", form = "%s.x", pair }, pair = pair }
end

--- What a float leaves over of a number.
---@param number number
---@return number
function double_floats.tail_of(number)
  local tail = number - string.unpack("f", string.pack("f", number))
  return math.abs(tail) < math.huge and tail or 0
end

--- Any number as a pair, with the precision that it has at hand.
---@param a mote.code.Number
---@return mote.code.IrNode
function double_floats.of(a)
  if a.pair then return a.pair end
  if a.base then return { type = "vec2", form = "pair_add(vec2(%s, 0.0), vec2(%s, 0.0))", a.base, a.rest } end
  if a.tails then return { type = "vec2", form = "vec2(%s, %s.x)", a.float, a.tails } end
  local tail = a.constant and { type = "float", datum = double_floats.tail_of(a.constant) }
  return { type = "vec2", form = tail and "vec2(%s, %s)" or "vec2(%s, 0.0)", a.float, tail }
end

--- The same, but an integer that a float may not hold is read from its words.
---@param unit mote.code.Unit
---@param a mote.code.Number
---@return mote.code.IrNode
function double_floats.exactly(unit, a)
  if not a.int or a.exact then return double_floats.of(a) end
  return unit:emit("vec2", "pair_of(wide_parts(%s))", words.both(a))
end

--- An integer from a pair that has a whole value.
---@param unit mote.code.Unit
---@param pair mote.code.IrNode
---@return mote.code.Number
function double_floats.from_whole(unit, pair)
  local whole, tail = double_floats.number(pair), { type = "float", form = "%s.y", pair }
  local int, upper = words.combine(unit, "+", words.from_whole(unit, whole.float), words.from_whole(unit, tail))
  whole.reach = words.FLOOR_REACH
  return words.attach(whole, int, upper, -words.HUGE, words.HUGE)
end

return double_floats
