--- `object[key]`, read and written.
local Unit = require("runtime.compiler.unit")
local errors = require("runtime.base.errors")
local numbers = require("runtime.compiler.types.numbers")
local references = require("runtime.compiler.types.references")
local tables = require("runtime.compiler.types.tables")
local values = require("runtime.compiler.types.values")

local members = {}

local function name_in(unit, object, key)
  if key.kind ~= "string" then
    unit:refuse("cannot index %s with %s: write the field's name", object.name, values.show(key))
  end
  return key.text
end

--- The component that a key names, if that is known now.
local function axis_of(unit, reference, key)
  local axes = reference.class.axes
  if key.kind ~= "string" then return key.kind == "number" and axes[key.constant] or nil end
  if axes[key.text] then return axes[key.text] end
  local letters = table.concat({ ("xyzw"):match(("(.)"):rep(reference.class.size)) }, ", ")
  local format = "a %s has no field %s: it has %s, and the functions on it are in mote.math"
  return unit:refuse(format, reference.class.name, errors.show(key.text), axes.r and "r, g, b, a" or letters)
end

local function is_axis(unit, key, axis)
  return values.boolean(unit:emit("bool", "%s == float(%s)", key.float, Unit.literal(axis)))
end

local function read_component(unit, reference, key)
  local axis, parts = axis_of(unit, reference, key), references.read(unit, reference)
  if axis then return parts[axis] end
  key = values.need_number(unit, key, "index a vector with")
  local part = parts[1]
  for index = 2, #parts do
    part = numbers.select(unit, is_axis(unit, key, index), parts[index], part)
  end
  local inside = tables.within(unit, key, 1, #parts)
  return values.optional(inside, values.invert(unit, inside), part)
end

local function write_component(unit, reference, key, value)
  local axis, parts = axis_of(unit, reference, key), { table.unpack(references.read(unit, reference)) }
  local number = values.need_number(unit, value, "set a component to")
  if axis then
    parts[axis] = number
  else
    key = values.need_number(unit, key, "index a vector with")
    unit:check(tables.within(unit, key, 1, #parts), ("a %s has no such component"):format(reference.class.name))
    for index, part in ipairs(parts) do
      parts[index] = numbers.select(unit, is_axis(unit, key, index), number, part)
    end
  end
  references.write(unit, reference, parts)
end

--- Names from other engines.
local SYNONYMS = { lerp = "mix", magnitude = "length", normalized = "normalize", saturate = "clamp" }

--- Words to end a message about a name that a library lacks.
local function advise(unit, name, library)
  local meant = SYNONYMS[name] or name
  if unit.context.library.math[meant] then return (": use mote.math.%s"):format(meant) end
  return math[meant] and (": use math.%s"):format(meant) or errors.suggest(name, library)
end

local function read_named(unit, object, name)
  local entry, raw = tables.field(unit, object, name), object.candidates[1]
  local library = rawequal(raw, math) and "math" or rawequal(raw, unit.context.library.math) and "mote.math"
  if library and entry.kind == "nil" then
    unit:refuse("%s has no field %s%s", library, errors.show(name), advise(unit, name, raw))
  end
  return entry
end

local function read_entry(unit, object, key)
  if key.kind == "string" then return read_named(unit, object, key.text) end
  if key.ir_node == Unit.FALSE then return tables.field(unit, object, false) end
  local has_key, _, number = values.split(key)
  if not number then return values.NIL end
  if number.kind ~= "number" then
    unit:refuse("cannot index a table with %s: use a number or a name", values.show(key))
  end
  return tables.item(unit, object, number --[[@as mote.code.Number]], has_key)
end

local function refuse_object(unit, object)
  values.storable(unit, object)
  return unit:refuse("cannot index %s: only p, env, vectors, colours and tables have fields", values.show(object))
end

---@param unit mote.code.Unit
---@param object mote.code.Value
---@param key mote.code.Value
---@return mote.code.Value
function members.read(unit, object, key)
  object = values.need(unit, object, "index")
  if object.kind == "object" then return object.index(name_in(unit, object, key)) end
  if object.kind == "vector" then return read_component(unit, object, key) end
  if object.kind == "table" then return read_entry(unit, object, key) end
  return refuse_object(unit, object)
end

---@param unit mote.code.Unit
---@param object mote.code.Value
---@param key mote.code.Value
---@param value mote.code.Value
function members.write(unit, object, key, value)
  object = values.need(unit, object, "index")
  if object.kind == "vector" then
    write_component(unit, object, key, value)
  elseif object.assign then
    object.assign(name_in(unit, object, key), value)
  elseif object.kind == "object" then
    unit:refuse("cannot write to %s, which all particles share: use a local, or an attribute of p", object.name)
  elseif object.kind == "table" then
    unit:refuse(
      "cannot write to a table, which is an upvalue that all particles share: use a local, or an attribute of p"
    )
  else
    refuse_object(unit, object)
  end
end

return members
