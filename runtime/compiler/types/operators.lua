--- Lua's operators, other than `and` and `or`, on values of any kind.
local Unit = require("runtime.compiler.unit")
local comparisons = require("runtime.compiler.types.comparisons")
local division = require("runtime.compiler.types.division")
local integers = require("runtime.compiler.types.integers")
local numbers = require("runtime.compiler.types.numbers")
local rotations = require("runtime.compiler.types.rotations")
local tables = require("runtime.compiler.types.tables")
local values = require("runtime.compiler.types.values")
local vectors = require("runtime.compiler.types.vectors")

local operators = {}

local ARITHMETIC, BITS = "do arithmetic on", "use a bit operator on"

local function on_numbers(apply, use)
  return function(unit, a, b)
    return apply(unit, values.need_number(unit, a, use), values.need_number(unit, b, use))
  end
end

local function on_vectors_too(apply)
  local plain = on_numbers(apply, ARITHMETIC)
  return function(unit, a, b)
    if a.kind == "number" and b.kind == "number" then return apply(unit, a, b) end
    a, b = values.need(unit, a, ARITHMETIC), values.need(unit, b, ARITHMETIC)
    if a.class == rotations.CLASS and apply == numbers.multiply then return rotations.multiply(unit, a, b) end
    if a.class == rotations.CLASS or b.class == rotations.CLASS then unit:refuse(rotations.ONLY_PRODUCTS) end
    if a.kind == "vector" or b.kind == "vector" then return vectors.combine(unit, apply, a, b) end
    if vectors.list_size(a) or vectors.list_size(b) then
      unit:refuse("cannot do arithmetic on a table: make it a vector, with mote.vec3(list)")
    end
    return plain(unit, a, b)
  end
end

local function swapped(apply)
  return function(unit, a, b)
    return apply(unit, b, a)
  end
end

local function refuse_own_equality(unit, value)
  for _, raw in ipairs(value.candidates) do
    if tables.metafield(raw, "__eq") then unit:refuse("`__eq` cannot run on the GPU: compare the tables' fields") end
  end
end

--- For two values that are neither nil nor false.
local function same(unit, a, b)
  values.storable(unit, a)
  values.storable(unit, b)
  if a.kind ~= b.kind then return Unit.FALSE end
  if a.kind == "number" then return comparisons.equal(unit, a, b).ir_node end
  if a.kind == "vector" then return vectors.equal(unit, a, b) end
  if a.kind ~= "table" or a == b then return a == b and Unit.TRUE or Unit.FALSE end
  refuse_own_equality(unit, a)
  refuse_own_equality(unit, b)
  if #a.candidates + #b.candidates == 2 then return Unit.FALSE end
  return unit:emit("bool", "%s == %s", tables.which(unit, a), tables.which(unit, b))
end

local function equal(unit, a, b)
  if a.kind == "number" and b.kind == "number" then return comparisons.equal(unit, a, b) end
  local has_a, a_is_nil, a_value = values.split(a)
  local has_b, b_is_nil, b_value = values.split(b)
  local alike = a_value and b_value and same(unit, a_value, b_value) or Unit.FALSE
  local both_true = values.both(unit, values.both(unit, has_a, has_b), alike)
  local a_is_false = values.invert(unit, values.either(unit, has_a, a_is_nil))
  local b_is_false = values.invert(unit, values.either(unit, has_b, b_is_nil))
  local neither = values.either(unit, values.both(unit, a_is_nil, b_is_nil), values.both(unit, a_is_false, b_is_false))
  return values.boolean(values.either(unit, both_true, neither))
end

---@type table<string, fun(unit: mote.code.Unit, a: mote.code.Value, b: mote.code.Value): mote.code.Value>
operators.BINARY = {
  ["+"] = on_vectors_too(numbers.add),
  ["-"] = on_vectors_too(numbers.subtract),
  ["*"] = on_vectors_too(numbers.multiply),
  ["/"] = on_vectors_too(numbers.divide),
  ["//"] = on_vectors_too(division.floored),
  ["%"] = on_vectors_too(division.modulo),
  ["^"] = on_numbers(numbers.power, "use `^` on"),
  ["&"] = on_numbers(integers.band, BITS),
  ["|"] = on_numbers(integers.bor, BITS),
  ["~"] = on_numbers(integers.bxor, BITS),
  ["<<"] = on_numbers(integers.shift_left, BITS),
  [">>"] = on_numbers(integers.shift_right, BITS),
  ["<"] = on_numbers(comparisons.less, "compare"),
  ["<="] = on_numbers(comparisons.at_most, "compare"),
  [">"] = on_numbers(swapped(comparisons.less), "compare"),
  [">="] = on_numbers(swapped(comparisons.at_most), "compare"),
  ["=="] = equal,
  ["~="] = function(unit, a, b)
    return values.negate(unit, equal(unit, a, b))
  end,
  [".."] = function(unit)
    return unit:refuse("`..` makes a string, and %s", values.NO_STRINGS)
  end,
}

---@type table<string, fun(unit: mote.code.Unit, a: mote.code.Value): mote.code.Value>
operators.UNARY = {
  ["not"] = values.negate,
  ["-"] = function(unit, a)
    a = values.need(unit, a, ARITHMETIC)
    if a.class == rotations.CLASS then unit:refuse(rotations.ONLY_PRODUCTS) end
    if a.kind == "vector" then
      return vectors.map(unit, a --[[@as mote.code.Reference]], numbers.negate)
    end
    return numbers.negate(unit, values.need_number(unit, a, ARITHMETIC))
  end,
  ["~"] = function(unit, a)
    return integers.bnot(unit, values.need_number(unit, a, BITS))
  end,
  ["#"] = function(unit, a)
    a = values.storable(unit, values.need(unit, a, "take the length of"))
    if a.kind == "vector" and a.class ~= rotations.CLASS then return numbers.constant(a.class.size) end
    if a.kind ~= "table" then unit:refuse("cannot take the length of %s: `#` is for lists", values.show(a)) end
    return tables.length(unit, a)
  end,
}

return operators
