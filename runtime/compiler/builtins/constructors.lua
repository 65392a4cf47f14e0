--- `mote.vec2`, `vec3`, `vec4`, `color` and `hsv`.
local comparisons = require("runtime.compiler.types.comparisons")
local constants = require("runtime.compiler.types.constants")
local division = require("runtime.compiler.types.division")
local errors = require("runtime.base.errors")
local numbers = require("runtime.compiler.types.numbers")
local references = require("runtime.compiler.types.references")
local values = require("runtime.compiler.types.values")
local vectors = require("runtime.compiler.types.vectors")

---@type table<string, mote.code.Builtin>
local functions = {}

local AXES, CHANNELS = { "x", "y", "z", "w" }, { "r", "g", "b", "a" }

--- A copy of a vector, of a list, or of a table with the fields `keys`.
local function copy(unit, value, class, keys, name)
  local raw = value.kind == "table" and value.candidates[1]
  local is_named = raw and rawget(raw, keys[1]) ~= nil
  local size = vectors.size_of(value) or 0
  if class.type == "color" and not is_named and size < 3 then
    unit:refuse("cannot call %s with %s: it needs red, green and blue", name, values.show(value))
  end
  return references.new(unit, class, vectors.resize(unit, value, class, is_named and keys or nil))
end

local function first_of(unit, arguments, name)
  local first = arguments[1] or values.NIL
  local inner = first.kind == "optional" and first.value
  if inner and inner.kind ~= "number" then first = values.need(unit, first, "call " .. name .. " with") end
  return first, first.kind == "vector" or first.kind == "table" or first.kind == "list"
end

for _, type in ipairs { "vec2", "vec3", "vec4" } do
  local class = references.CLASSES[type]
  functions[type] = function(unit, arguments, name)
    local first, is_whole = first_of(unit, arguments, name)
    if is_whole then return copy(unit, first, class, AXES, name) end
    local parts, use = {}, "call " .. name .. " with"
    for index = 1, class.size do
      parts[index] = #arguments == 1 and parts[1] or vectors.number_or(unit, arguments[index] or values.NIL, 0, use)
    end
    return references.new(unit, class, parts)
  end
end

function functions.color(unit, arguments, name)
  local class, first, is_whole = references.CLASSES.color, first_of(unit, arguments, name)
  if first.kind == "string" then
    local succeeded, raw = pcall(unit.context.library.color, first.text)
    if not succeeded then unit:refuse('%s is not a colour: write "#rrggbb" or "#rrggbbaa"', errors.show(first.text)) end
    first, is_whole = constants.wrap(unit, raw), true
  end
  if is_whole then return copy(unit, first, class, CHANNELS, name) end
  local parts, use = {}, "call " .. name .. " with"
  for index = 1, 3 do
    parts[index] = values.need_number(unit, arguments[index] or values.NIL, use)
  end
  parts[4] = vectors.number_or(unit, arguments[4] or values.NIL, 1, use)
  return references.new(unit, class, parts)
end

--- As in runtime/math/color.lua.
function functions.hsv(unit, arguments, name)
  local use, given, parts = "call " .. name .. " with", {}, {}
  for index = 1, 3 do
    given[index] = numbers.to_float(values.need_number(unit, arguments[index] or values.NIL, use))
  end
  local constant, multiply, subtract = numbers.constant, numbers.multiply, numbers.subtract
  local sixths = multiply(unit, division.modulo(unit, given[1], constant(1.0)), constant(6.0))
  for index, peak in ipairs { 3.0, 2.0, 4.0 } do
    local away = comparisons.abs(unit, subtract(unit, sixths, constant(peak)))
    local lack = index == 1 and subtract(unit, constant(2.0), away) or subtract(unit, away, constant(1.0))
    lack = comparisons.min(unit, comparisons.max(unit, lack, constant(0.0)), constant(1.0))
    parts[index] = multiply(unit, given[3], subtract(unit, constant(1.0), multiply(unit, given[2], lack)))
  end
  parts[4] = vectors.number_or(unit, arguments[4] or values.NIL, 1, use)
  return references.new(unit, references.CLASSES.color, parts)
end

return functions
