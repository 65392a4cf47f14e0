--- `p`: its fields are read from the host at the start, and those that have changed are written at the end.
local Unit = require("runtime.compiler.unit")
local comparisons = require("runtime.compiler.types.comparisons")
local double_floats = require("runtime.compiler.types.double_floats")
local inputs = require("runtime.compiler.inputs")
local numbers = require("runtime.compiler.types.numbers")
local references = require("runtime.compiler.types.references")
local rotations = require("runtime.compiler.types.rotations")
local triggers = require("runtime.compiler.triggers")
local unknown_fields = require("runtime.compiler.unknown_fields")
local values = require("runtime.compiler.types.values")
local vectors = require("runtime.compiler.types.vectors")

local particle = {}

--- Each is called with its arguments after `p`.
---@type table<string, fun(unit: mote.code.Unit, arguments: mote.code.Value[]): mote.code.Value?>
local METHODS = { emit = triggers.emit, send = triggers.send }

function METHODS.kill(unit)
  if unit.context.stage == "pixel" then
    unit:refuse("p:kill cannot be called here: return nil to draw nothing at this pixel, or call it in `look`")
  end
  unit:kill()
end

--- A field's slot.
---@class mote.code.FieldSlot: mote.code.Slot
---@field field string
---@field description mote.FieldDescription
---@field input mote.code.Value

---@class mote.code.ParticleObject: mote.code.Value
---@field slots mote.code.FieldSlot[] in the order of their names

---@param description mote.FieldDescription
---@return mote.code.Number[]
local function components_of(unit, description, value, use)
  if value.kind == "optional" then value = values.need(unit, value, use) end
  if value.kind == "number" and description.for_number then
    unit:refuse("cannot %s a number: %s", use, description.for_number)
  end
  if description.type == "rotation" then return rotations.assigned(unit, value, use) end
  local parts = vectors.assigned(unit, value, references.CLASSES[description.type], use)
  if not (description.is_scale and vectors.size_of(value) == 2) then return parts end
  return { parts[1], parts[2], comparisons.max(unit, comparisons.abs(unit, parts[1]), comparisons.abs(unit, parts[2])) }
end

--- What a field holds once it is given a value. A vector is copied, and numbers become floats.
local function stored(unit, slot, value)
  local type, use = slot.description.type, "set " .. slot.name .. " to"
  local class = references.CLASSES[type]
  if type == "boolean" then
    local present, is_nil, truth = values.split(value)
    if is_nil == Unit.TRUE or truth and truth ~= values.TRUE then
      unit:refuse("cannot %s %s: true or false is needed here", use, values.show(value))
    end
    unit:check(values.invert(unit, is_nil), ("attempt to %s nil"):format(use))
    return values.boolean(present)
  end
  if not class then return numbers.to_float(values.need_number(unit, value, use)) end

  local parts = {}
  for index, part in ipairs(components_of(unit, slot.description, value, use)) do
    parts[index] = numbers.to_float(part)
  end
  return references.new(unit, class, parts)
end

local function method(object, name)
  local function call(unit, arguments)
    if arguments[1] ~= object then unit:refuse("p.%s is a method: call it with a colon, as p:%s()", name, name) end
    return METHODS[name](unit, { table.unpack(arguments, 2) })
  end
  return { kind = "function", name = "p:" .. name, call = call }
end

---@param description mote.FieldDescription
local function input_of(unit, name, description)
  local input = inputs.new(unit, "p", name, description.type, description.far, description.read_only)
  for index, part in ipairs(description.tails and (input.initial or { input }) or {}) do
    local tail = description.tails[index]
    part.pair = tail and unit:emit("vec2", "pair_of(vec2(%s, %s))", part.float, inputs.ir_node("p", tail, "float"))
  end
  return input
end

---@param unit mote.code.Unit
---@return mote.code.ParticleObject
function particle.new(unit)
  local object, by_name, names = { kind = "object", name = "p", slots = {} }, {}, {}
  for name in pairs(unit.context.fields) do
    names[#names + 1] = name
  end
  table.sort(names)
  for index, name in ipairs(names) do
    local description = unit.context.fields[name]
    local input = input_of(unit, name, description)
    local slot = { id = unit:new_id(), name = "p." .. name, field = name, description = description, input = input }
    object.slots[index], by_name[name], unit.state[slot] = slot, slot, input
  end

  local function slot_of(name)
    return by_name[name] or unknown_fields.refuse(unit, name, by_name)
  end
  function object.index(name)
    return METHODS[name] and method(object, name) or unit.state[slot_of(name)]
  end
  function object.assign(name, value)
    local slot = slot_of(name)
    if slot.description.read_only then unit:refuse("cannot write to %s: %s", slot.name, slot.description.read_only) end
    unit.state[slot] = stored(unit, slot, value)
  end
  return object
end

--- A far field is stored relative to the base that it came with.
local function output_ir_node(unit, part, input)
  if not input.base then return part.float or part.ir_node end
  if part.base == input.base then return part.rest end
  if not part.base then return unit:emit("float", "%s - %s", part.float, input.base) end
  return unit:emit("float", "lua_apart(%s, %s, %s, 0.0)", part.base, part.rest, input.base)
end

local function final_parts(unit, slot)
  local value = unit.state[slot]
  if value.kind ~= "vector" then return { value }, { slot.input } end
  local contents = unit.state[value]
  if contents and contents.invalidated then unit.place = contents.invalidated end
  return references.read(unit, value, slot.name .. ", at the function's end,"), slot.input.initial
end

local function note(components, field, index)
  components[field] = components[field] or {}
  components[field][index] = true
end

--- Emits the writes of the components that may have changed.
---@param unit mote.code.Unit
---@param object mote.code.ParticleObject
---@return table<string, table<integer, true>> writes
---@return table<string, table<integer, true>> pairs the components that are given double-floats
function particle.store(unit, object)
  local writes, written_pairs = {}, {}
  for _, slot in ipairs(object.slots) do
    local parts, before = final_parts(unit, slot)
    for index, part in ipairs(parts) do
      if (part.float or part.ir_node) ~= (before[index].float or before[index].ir_node) then
        local form = #parts == 1 and "%s = %s;" or "%s." .. ("xyzw"):sub(index, index) .. " = %s;"
        local tail = slot.description.keeps_tails and slot.description.tails[index]
        local pair = tail and unit:emit("vec2", "%s", double_floats.of(part))
        note(writes, slot.field, index)
        if part.pair then note(written_pairs, slot.field, index) end
        if tail then
          note(writes, tail, 1)
          unit:effect("%s = %s.y;", { output = tail }, pair)
        end
        local head = pair and { form = "%s.x", pair } or output_ir_node(unit, part, before[index])
        unit:effect(form, { output = slot.field }, head)
      end
    end
  end
  return writes, written_pairs
end

return particle
