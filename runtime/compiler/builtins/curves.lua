--- `sample`, of a curve, a gradient or a wave. Its numbers are constants like any other, so tuning them compiles nothing.
local keys = require("runtime.math.keys")
local numbers = require("runtime.compiler.types.numbers")
local references = require("runtime.compiler.types.references")
local standard_math = require("runtime.compiler.builtins.standard_math")
local tables = require("runtime.compiler.types.tables")
local values = require("runtime.compiler.types.values")

---@type table<string, mote.code.Builtin>
local methods = {}

local add, multiply, constant = numbers.add, numbers.multiply, numbers.constant

--- Every call on one curve reads the same words.
local function word_of(unit, holder, name, number)
  local words = unit.curve_words[holder] or {}
  unit.curve_words[holder] = words
  words[name] = words[name] or constant(number + 0.0).float
  return words[name]
end

---@param list mote.PlainKey[]
---@return mote.code.Number[]
local function sample_keys(unit, list, t)
  local time, parts = unit:emit("float", "lua_curve_time(%s)", t.float), {}
  for axis, number in ipairs(list[1].numbers) do
    parts[axis] = numbers.float(word_of(unit, list[1], axis, number))
  end
  for index = 2, #list do
    local key = list[index]
    local ease, start, rate = keys.EASES[key.ease or "linear"], keys.segment(list[index - 1].time, key.time)
    local share = unit:emit(
      "float",
      "lua_segment(%s, %s, %s, %s, %s)",
      time,
      word_of(unit, key, "start", start),
      word_of(unit, key, "rate", rate),
      word_of(unit, key, "bias", ease.bias),
      word_of(unit, key, "slope", ease.slope)
    )
    for axis, number in ipairs(key.numbers) do
      local target = word_of(unit, key, axis, number)
      parts[axis] = numbers.float(unit:emit("float", "mix(%s, %s, %s)", parts[axis].float, target, share))
    end
  end
  return parts
end

---@return mote.code.Number[]
local function sample_wave(unit, wave, t)
  local angle = add(unit, multiply(unit, constant(2 * math.pi * wave.frequency), t), constant(wave.phase))
  local swing = multiply(unit, constant(wave.amplitude), standard_math.sin(unit, { angle }, "math.sin"))
  return { add(unit, constant(wave.offset), swing) }
end

function methods.sample(unit, arguments, name)
  local use = "call " .. name .. " with"
  local curve = values.need(unit, arguments[1] or values.NIL, use)
  local t, type, chosen
  for _, raw in ipairs(curve.candidates or { curve }) do
    local fixed, reason = unit.context.library.fixed_curves.of(raw)
    if not fixed then return unit:refuse("%s", reason) end
    if (type or fixed.type) ~= fixed.type then
      unit:refuse("give all curves that are chosen among at run time one type")
    end
    t, type = t or values.need_number(unit, arguments[2] or values.NIL, use), fixed.type
    local parts = fixed.keys and sample_keys(unit, fixed.keys, t) or sample_wave(unit, fixed.wave, t)
    local is_this = chosen and values.boolean(unit:emit("bool", "%s == %s", curve.which, tables.number(unit, raw)))
    for axis, other in ipairs(chosen or {}) do
      parts[axis] = numbers.select(unit, is_this, parts[axis], other)
    end
    chosen = parts
  end
  return type == "float" and chosen[1] or references.new(unit, references.CLASSES[type], chosen)
end

return methods
