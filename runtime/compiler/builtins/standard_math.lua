--- Lua's `math`.
local comparisons = require("runtime.compiler.types.comparisons")
local division = require("runtime.compiler.types.division")
local integers = require("runtime.compiler.types.integers")
local numbers = require("runtime.compiler.types.numbers")
local values = require("runtime.compiler.types.values")
local words = require("runtime.compiler.types.words")

---@type table<string, mote.code.Builtin>
local functions = {}

--- The arguments as numbers. Those beyond `least` may be left out, or be nil.
---@return mote.code.Number[]
local function numbers_in(unit, arguments, name, least, most)
  local list, use = {}, "call " .. name .. " with"
  for index = 1, math.max(least, math.min(#arguments, most)) do
    local argument = arguments[index] or values.NIL
    if index > least and index == most and argument.kind == "nil" then break end
    list[index] = values.need_number(unit, argument, use)
  end
  return list
end

--- Defines a function that the VM works out if all its arguments are constants.
local function pure(key, least, most, apply)
  functions[key] = function(unit, arguments, name)
    local list, constants = numbers_in(unit, arguments, name, least, most), {}
    for index, number in ipairs(list) do
      if not number.constant then return apply(unit, table.unpack(list)) end
      constants[index] = number.constant
    end
    local first, second = math[key](table.unpack(constants))
    if second then return numbers.constant(first), numbers.constant(second) end
    return numbers.constant(first)
  end
end

for key, form in pairs { asin = "lua_asin(%s)", acos = "lua_acos(%s)", exp = "exp(%s)" } do
  pure(key, 1, 1, function(unit, x)
    return numbers.float(unit:emit("float", form, x.float))
  end)
end

for _, key in ipairs { "sin", "cos", "tan" } do
  local form, pair_form = key .. "(%s)", key .. "(pair_angle(%s))"
  pure(key, 1, 1, function(unit, x)
    return numbers.float(unit:emit("float", x.pair and pair_form or form, x.pair or x.float))
  end)
end

for _, key in ipairs { "deg", "rad" } do
  pure(key, 1, 1, function(unit, x)
    return numbers.multiply(unit, x, numbers.constant(math[key](1)))
  end)
end

pure("sqrt", 1, 1, numbers.sqrt)

pure("atan", 1, 2, function(unit, y, x)
  return numbers.float(unit:emit("float", "lua_atan(%s, %s)", y.float, (x or numbers.constant(1)).float))
end)

pure("log", 1, 2, function(unit, x, base)
  if not base then return numbers.float(unit:emit("float", "log(%s)", x.float)) end
  return numbers.float(unit:emit("float", "lua_log(%s, %s)", x.float, base.float))
end)

pure("abs", 1, 1, comparisons.abs)

for _, key in ipairs { "floor", "ceil" } do
  pure(key, 1, 1, function(unit, x)
    return integers.round(unit, key, x)
  end)
end

pure("modf", 1, 1, function(unit, x)
  local whole = integers.round(unit, "trunc", x)
  if x.pair then return whole, division.fmod(unit, x, numbers.constant(1.0)) end
  return whole, numbers.float(unit:emit("float", "lua_fraction(%s)", x.float))
end)

for _, key in ipairs { "min", "max" } do
  pure(key, 1, math.maxinteger, function(unit, best, ...)
    for _, number in ipairs { ... } do
      best = comparisons[key](unit, best, number)
    end
    return best
  end)
end

function functions.fmod(unit, arguments, name)
  return division.fmod(unit, table.unpack(numbers_in(unit, arguments, name, 2, 2)))
end

function functions.tointeger(unit, arguments, name)
  local x = numbers_in(unit, arguments, name, 1, 1)[1]
  if x.int then return x end
  local whole = x.constant and math.tointeger(x.constant)
  if whole and math.abs(x.constant) > words.EXACT then return numbers.constant(whole) end
  local is_whole, integer = integers.equal_to(unit, x)
  return values.optional(is_whole, values.invert(unit, is_whole), integer)
end

function functions.ult(unit, arguments, name)
  local wide = {}
  for index, number in ipairs(numbers_in(unit, arguments, name, 2, 2)) do
    wide[index] = words.both(integers.convert(unit, number))
  end
  return values.boolean(unit:emit("bool", "lua_below(%s, %s)", wide[1], wide[2]))
end

--- An integer from `low` to `high`.
local function pick(unit, low, high)
  local least, greatest = low.low, math.max(low.low, high.high)
  if words.fit(least, greatest) then
    return words.integer(
      unit,
      unit:emit("int", "lua_random(rng_state, %s, %s)", low.int, high.int),
      nil,
      least,
      greatest
    )
  end
  local both = unit:emit("ivec2", "wide_random(rng_state, %s, %s)", words.both(low), words.both(high))
  local picked = words.integer(unit, unit:emit("int", "%s.x", both), unit:emit("int", "%s.y", both), least, greatest)
  picked.reach = math.max(words.reach(low), words.reach(high))
  return picked
end

function functions.random(unit, arguments, name)
  if #arguments == 0 then return numbers.float(unit:emit("float", "lua_random(rng_state)")) end
  if #arguments > 2 then unit:refuse("math.random takes at most two arguments: the least and the greatest result") end
  local list = numbers_in(unit, arguments, name, #arguments, #arguments)
  if #list == 1 and list[1].constant == 0 then
    return pick(unit, numbers.constant(math.mininteger), numbers.constant(math.maxinteger))
  end

  local low, high =
    integers.convert(unit, list[2] and list[1] or numbers.constant(1)), integers.convert(unit, list[#list])
  if low.high > high.low then
    unit:check(comparisons.at_most(unit, low, high).ir_node, "bad argument to 'random' (interval is empty)")
  end
  return pick(unit, low, high)
end

return functions
