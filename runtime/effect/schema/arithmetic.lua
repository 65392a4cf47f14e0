--- Arithmetic between a number and a range, a choice, a param, a curve or a wave. The result is a new value of the same
--- class, in which each number has been changed.
local collections = require("runtime.base.collections")
local errors = require("runtime.base.errors")
local vector = require("runtime.math.vector")

local arithmetic = {}

--- Past what any field takes, so only a table that holds itself is refused here.
local MAX_DEPTH, MAX_PARTS = 16, 1 << 16

---@class mote.Operation
---@field of fun(number: number): number
---@field of_difference fun(number: number): number what becomes of the distance between two numbers
---@field parts integer how many have been made so far

---@type fun(value: any, operation: mote.Operation, depth: integer): any
local changed

--- A copy of a table, in which these fields are changed, or with none named, all of them.
local function with_changed(original, operation, depth, ...)
  local copy = collections.copy(original)
  for _ in next, ... and original or {} do
    operation.parts = operation.parts + 1
  end
  for _, key in ipairs { ... } do
    copy[key] = changed(original[key], operation, depth)
  end
  for key, part in next, ... and {} or original do
    copy[key] = changed(part, operation, depth)
  end
  return setmetatable(copy, getmetatable(original))
end

local RULES = {}

RULES["mote.range"] = function(range, operation, depth)
  return with_changed(range, operation, depth, "from", "to")
end

RULES["mote.choice"] = with_changed

RULES["mote.param"] = function(param, operation, depth)
  if param.from == nil then
    errors.raise("the param %s has no value yet to do arithmetic on: give it `from` and `to`", errors.show(param.name))
  end
  return with_changed(param, operation, depth, "from", "to")
end

RULES["mote.curve"] = function(curve, operation, depth)
  local written = collections.copy(curve.written)
  for index, key in ipairs(written) do
    local is_timed = type(key) == "table" and not getmetatable(key) and #key == 2
    written[index] = is_timed and with_changed(key, operation, depth, 2) or changed(key, operation, depth)
  end
  return setmetatable({ written = written }, getmetatable(curve))
end

RULES["mote.wave"] = function(wave, operation, depth)
  local written, swing = collections.copy(wave.written), { of = operation.of_difference, parts = 0 }
  written.offset = changed(written.offset or 0, operation, depth)
  written.amplitude = changed(written.amplitude or 1, swing, depth)
  operation.parts = operation.parts + swing.parts
  return setmetatable({ written = written }, getmetatable(wave))
end

function changed(value, operation, depth)
  operation.parts = operation.parts + 1
  if depth > MAX_DEPTH or operation.parts > MAX_PARTS then
    errors.raise("this value is over %d deep, or has over %d parts", MAX_DEPTH, MAX_PARTS)
  end
  if type(value) == "number" then return operation.of(value) end
  local is_vector = type(value) == "table" and (not getmetatable(value) or vector.size_of(value))
  local rule = RULES[errors.class_of(value)] or is_vector and with_changed
  if not rule then
    return errors.raise(
      "arithmetic needs numbers or vectors, not %s: for more light, set intensity",
      errors.show(value)
    )
  end
  return rule(value, operation, depth + 1)
end

local function same(number)
  return number
end

local function negated(number)
  return -number
end

---@param event "__add"|"__sub"|"__mul"|"__div"|"__unm"
---@return table made
---@return integer parts in it
function arithmetic.apply(event, left, right)
  if event == "__unm" then return arithmetic.apply("__sub", 0, left) end
  local operator, is_second = vector.OPERATORS[event], type(left) == "number"
  local value, number = left, right
  if is_second then
    value, number = right, left
  end
  if type(number) ~= "number" then
    errors.raise("%s can be combined only with a number, not %s", errors.show(value), errors.show(number))
  end
  if event == "__div" and is_second then errors.raise("a number cannot be divided by %s", errors.show(value)) end
  local function of(each)
    return is_second and operator(number, each) or operator(each, number)
  end
  local is_scaling = event == "__mul" or event == "__div"
  local of_difference = is_scaling and of or event == "__sub" and is_second and negated or same
  local operation = { of = of, of_difference = of_difference, parts = 0 }
  return changed(value, operation, 1), operation.parts
end

--- Gives a class `+`, `-`, `*` and `/`.
---@param class table
function arithmetic.give_operators(class)
  for _, event in ipairs { "__add", "__sub", "__mul", "__div", "__unm" } do
    class[event] = function(left, right)
      return (arithmetic.apply(event, left, right))
    end
  end
end

return arithmetic
