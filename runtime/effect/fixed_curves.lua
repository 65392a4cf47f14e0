--- Gives curves, gradients and waves their `sample`, which needs every number in them to be fixed.
local TableCursor = require("runtime.effect.schema.table_cursor")
local color = require("runtime.math.color")
local curves = require("runtime.effect.schema.curves")
local errors = require("runtime.base.errors")
local keys = require("runtime.math.keys")
local vector = require("runtime.math.vector")

local fixed_curves = {}

---@class mote.FixedCurve
---@field type "float"|"vec2"|"vec3"|"color"
---@field keys? mote.PlainKey[]
---@field wave? { offset: number, amplitude: number, frequency: number, phase: number }

local TYPES = { [1] = "float", [3] = "vec3", [4] = "color" }
local CONSTRUCTORS = { vec2 = vector.vec2, vec3 = vector.vec3, color = color.new }

local VARIES = "sample: this %s holds a range, a choice or a param, so it has no one value: "
  .. "sample two fixed ones, and blend them with mote.math.mix"

--- Each curve that has been sampled, with a copy of what it was made from, since a restore may change that in place.
---@type table<table, { fixed: mote.FixedCurve, written: table }>
local known = setmetatable({}, { __mode = "k" })

--- A curve's table holds keys, and those hold vectors.
local LEVELS = 3

local function copy_of(value, levels)
  if type(value) ~= "table" or levels == 0 then return value end
  local copy = {}
  for key, inner in next, value do
    copy[key] = copy_of(inner, levels - 1)
  end
  return copy
end

local function is_same(copy, value, levels)
  if type(copy) ~= "table" or type(value) ~= "table" or levels == 0 then return rawequal(copy, value) end
  for key, inner in next, value do
    if not is_same(copy[key], inner, levels - 1) then return false end
  end
  for key in next, copy do
    if rawget(value, key) == nil then return false end
  end
  return true
end

---@return mote.FixedCurve?
local function fix_wave(checked)
  local wave = {}
  for _, name in ipairs(curves.WAVE.names) do
    if not checked[name].numbers then return nil end
    wave[name] = checked[name].numbers[1]
  end
  return { type = "float", wave = wave }
end

---@return mote.FixedCurve?
local function fix_keys(checked, written)
  local list = curves.plain_keys(checked)
  if not list then return nil end
  for _, key in ipairs(written) do
    if vector.size_of(curves.value_of(key)) ~= 2 then return { type = TYPES[checked.size], keys = list } end
  end
  for _, key in ipairs(list) do
    key.numbers[3] = nil
  end
  return { type = "vec2", keys = list }
end

---@param curve any
---@return mote.FixedCurve?
---@return string? reason why it cannot be sampled
function fixed_curves.of(curve)
  if known[curve] and is_same(known[curve].written, curve.written, LEVELS) then return known[curve].fixed end
  if not curves.is_curve(curve) then return nil, "call sample with a colon, as in curve:sample(t)" end
  local checked = curves.check(curve, TableCursor.new("sample"))
  local fixed = (checked.keys and fix_keys or fix_wave)(checked, curve.written)
  if not fixed then return nil, VARIES:format(errors.class_of(curve)) end
  known[curve] = { fixed = fixed, written = copy_of(curve.written, LEVELS) }
  return fixed
end

--- The value at `t`, where 0 is the start of a life and 1 its end.
---@param curve table
---@param t number
---@return number|mote.Vector|mote.Color
function curves.methods.sample(curve, t)
  local fixed, reason = fixed_curves.of(curve)
  if not fixed then return errors.raise("%s", reason) end
  if type(t) ~= "number" then errors.raise("sample: t must be a number, not %s", errors.show(t)) end
  local wave = fixed.wave
  if wave then return wave.offset + wave.amplitude * math.sin(2 * math.pi * wave.frequency * t + wave.phase) end
  local numbers = keys.sample(fixed.keys, t)
  return fixed.type == "float" and numbers[1] or CONSTRUCTORS[fixed.type](numbers)
end

fixed_curves.methods = curves.methods

return fixed_curves
