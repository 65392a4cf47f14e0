--- The VM's values, such as upvalues and the entries of tables, as they stand when the effect loads.
local errors = require("runtime.base.errors")
local numbers = require("runtime.compiler.types.numbers")
local references = require("runtime.compiler.types.references")
local source = require("runtime.syntax.source")
local values = require("runtime.compiler.types.values")

local constants = {}

local function class_of(raw)
  local name = errors.class_of(raw)
  return name and name:find("^mote%.") and references.CLASSES[name] or nil
end

local function wrap_table(unit, raw)
  local class, parts = class_of(raw), {}
  if not class then return { kind = "table", candidates = { raw } } end
  for index = 1, class.size do
    if type(raw[index]) ~= "number" then
      unit:refuse("this %s holds %s: give it numbers", class.name, errors.show(raw[index]))
    end
    parts[index] = numbers.constant(raw[index])
  end
  return references.new(unit, class, parts, references.CONSTANT)
end

local function wrap_function(unit, raw)
  local original = source.original(raw)
  return unit.builtins[original] or { kind = "function", raw = original }
end

---@param unit mote.code.Unit
---@param raw any
---@return mote.code.Value
function constants.wrap(unit, raw)
  local kind = type(raw)
  if kind == "number" then return numbers.constant(raw) end
  if kind == "nil" then return values.NIL end
  if kind == "boolean" then return raw and values.TRUE or values.FALSE end
  if kind == "string" then return { kind = "string", text = raw } end
  if kind ~= "table" and kind ~= "function" then
    unit:refuse("%s cannot be used on the GPU: use numbers, booleans, vectors and tables of them", errors.show(raw))
  end
  unit.known[raw] = unit.known[raw] or (kind == "table" and wrap_table or wrap_function)(unit, raw)
  return unit.known[raw]
end

return constants
