--- Ends a `for` over floats whose bounds are known only at run time.
---
--- The VM adds the step over and over, in doubles, so rounding decides whether `for x = 0, n, 0.1` reaches `n`. The
--- same sums are made here in fixed point, by shaders/library/lua_fixed.glsl.
local Unit = require("runtime.compiler.unit")
local double_floats = require("runtime.compiler.types.double_floats")
local words = require("runtime.compiler.types.words")

local float_loops = {}

--- Whether floats hold every value of the loop, as in `for x = 0, n, 0.25`.
local function is_exact(first, step, passes)
  if not (first.constant and step.constant) then return false end
  local start, stride = first.constant * 256.0, step.constant * 256.0
  return start % 1 == 0 and stride % 1 == 0 and math.abs(start) + passes * math.abs(stride) <= words.EXACT
end

--- Three floats, whose sum is a number with all the bits that it has.
local function parts_of(unit, a)
  if a.tails then return unit:emit("vec3", "vec3(%s, %s)", a.float, a.tails) end
  if not a.constant then return unit:emit("vec3", "vec3(%s, 0.0)", double_floats.exactly(unit, a)) end
  local tail = double_floats.tail_of(a.constant + 0.0)
  local second, third = { type = "float", datum = tail }, { type = "float", datum = double_floats.tail_of(tail) }
  return unit:emit("vec3", "vec3(%s, %s, %s)", a.float, second, third)
end

local function to_fixed(unit, a, scale)
  local fixed = unit:emit("ivec2", "fixed_of(%s, %s)", parts_of(unit, a), scale)
  if not a.dividend then return fixed end
  local dividend = unit:emit("ivec2", "fixed_of(%s, %s)", parts_of(unit, a.dividend), scale)
  return unit:emit("ivec2", "fixed_divide(%s, %s, %s)", dividend, parts_of(unit, a.divisor), fixed)
end

--- The units in 1, which are as many as the loop's values leave room for.
local function scale_of(unit, bounds, passes)
  local first, limit, step = bounds.first, bounds.limit, bounds.step
  local size =
    unit:emit("float", "fixed_size(%s, %s, %s, %s)", first.float, limit.float, step.float, Unit.literal(passes))
  for _, bound in ipairs { first, limit, step } do
    if bound.dividend then size = unit:emit("float", "fixed_size_with(%s, %s)", size, bound.dividend.float) end
  end
  return unit:emit("float", "fixed_scale(%s)", size)
end

--- Emits what comes before the loop. Gives a function that emits, at its top, whether it is done.
---@param unit mote.code.Unit
---@param bounds mote.code.Bounds
---@param passes integer the most that it can make
---@return fun(pass: mote.code.Number, counter: mote.code.Number): mote.code.IrNode
function float_loops.prepare(unit, bounds, passes)
  local first, limit, step = bounds.first, bounds.limit, bounds.step
  local function by_floats(pass, counter)
    return unit:emit("bool", "lua_is_past(%s, %s, %s, %s)", pass.int, counter.float, limit.float, step.float)
  end
  if is_exact(first, step, passes) then return by_floats end

  local scale = scale_of(unit, bounds, passes)
  local is_finite = unit:emit("bool", "lua_is_finite(%s + %s) && !lua_is_nan(%s)", first.float, step.float, limit.float)
  local sum, last, stride = Unit.variable("ivec2"), to_fixed(unit, limit, scale), to_fixed(unit, step, scale)
  unit:copy(unit.block, sum, to_fixed(unit, first, scale))
  return function(pass, counter)
    local is_past =
      unit:emit("bool", "%s > 0.0 ? lua_less(%s, %s) : lua_less(%s, %s)", step.float, last, sum, sum, last)
    unit:copy(unit.block, sum, unit:emit("ivec2", "fixed_round(wide_add(%s, %s))", sum, stride))
    return unit:emit("bool", "%s ? %s : %s", is_finite, is_past, by_floats(pass, counter))
  end
end

return float_loops
