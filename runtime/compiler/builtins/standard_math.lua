--- Lua's `math`.
local integers = require("runtime.compiler.types.integers")
local numbers = require("runtime.compiler.types.numbers")
local values = require("runtime.compiler.types.values")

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

for key, form in pairs {
  sin = "sin(%s)",
  cos = "cos(%s)",
  tan = "tan(%s)",
  asin = "lua_asin(%s)",
  acos = "lua_acos(%s)",
  exp = "exp(%s)",
  deg = "degrees(%s)",
  rad = "radians(%s)",
} do
  pure(key, 1, 1, function(unit, x)
    return numbers.float(unit:emit("float", form, x.float))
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

pure("abs", 1, 1, function(unit, x)
  local float = unit:emit("float", "abs(%s)", x.float)
  if not x.int then return numbers.float(float) end
  local int = unit:emit("int", "%s < 0.0 ? -%s : %s", x.float, x.int, x.int)
  return numbers.integer(int, float, 0.0, numbers.magnitude(x), x.exact)
end)

--- An integer's float representation is rounded too. That changes nothing, but keeps the GLSL the same as for a float.
local function round(unit, form, x)
  local float = unit:emit("float", form, x.float)
  return x.int and numbers.integer(x.int, float, x.low, x.high, x.exact) or numbers.from_whole(unit, float)
end

pure("floor", 1, 1, function(unit, x)
  return round(unit, "floor(%s)", x)
end)

pure("ceil", 1, 1, function(unit, x)
  return round(unit, "ceil(%s)", x)
end)

pure("modf", 1, 1, function(unit, x)
  return round(unit, "trunc(%s)", x), numbers.float(unit:emit("float", "lua_fraction(%s)", x.float))
end)

for _, key in ipairs { "min", "max" } do
  pure(key, 1, math.maxinteger, function(unit, best, ...)
    for _, number in ipairs { ... } do
      best = numbers[key](unit, best, number)
    end
    return best
  end)
end

function functions.fmod(unit, arguments, name)
  return integers.fmod(unit, table.unpack(numbers_in(unit, arguments, name, 2, 2)))
end

function functions.tointeger(unit, arguments, name)
  local x = numbers_in(unit, arguments, name, 1, 1)[1]
  if x.int then return x end
  local is_whole = unit:emit("bool", "lua_is_whole(%s)", x.float)
  return values.optional(is_whole, values.invert(unit, is_whole), numbers.from_whole(unit, x.float))
end

function functions.ult(unit, arguments, name)
  local wide = {}
  for index, number in ipairs(numbers_in(unit, arguments, name, 2, 2)) do
    wide[index] = numbers.wide(unit, integers.convert(unit, number))
  end
  return values.boolean(unit:emit("bool", "lua_below(%s, %s)", wide[1], wide[2]))
end

function functions.random(unit, arguments, name)
  if #arguments == 0 then return numbers.float(unit:emit("float", "lua_random(rng_state)")) end
  if #arguments > 2 then unit:refuse("math.random takes at most two arguments: the least and the greatest result") end
  local list = numbers_in(unit, arguments, name, #arguments, #arguments)
  if #list == 1 and list[1].constant == 0 then
    return numbers.from_int(unit, unit:emit("int", "int(lua_roll(rng_state))"), -2.0 ^ 31, 2.0 ^ 31 - 1)
  end

  local low, high =
    integers.convert(unit, list[2] and list[1] or numbers.constant(1)), integers.convert(unit, list[#list])
  if low.high > high.low then
    unit:check(numbers.at_most(unit, low, high).ir_node, "bad argument to 'random' (interval is empty)")
  end
  local int = unit:emit("int", "lua_random(rng_state, %s, %s)", low.int, high.int)
  return numbers.from_int(unit, int, low.low, math.max(low.low, high.high))
end

return functions
