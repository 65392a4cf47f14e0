--- The colour, size and attributes that one call of `emit` gives its particles. Each value has a key, which comes from
--- its name and type, so a reload or a restore between the call and the birth still finds its place.
local color = require("runtime.math.color")
local errors = require("runtime.base.errors")
local types = require("runtime.effect.schema.types")
local writer = require("runtime.effect.glsl.writer")

local emit_data = {}

--- MOTE_KEY_COLOR and MOTE_KEY_SIZE in runtime/scene/emission/emit_data.h.
local COLOR_KEY, SIZE_KEY = 0, 1

local VECTOR4 = types.vector4 {}

--- mote.h and LÖVE pass any four numbers as a colour.
local VECTOR4_OR_COLOR = types.type("vector", function(_, value, reader)
  return VECTOR4:check(color.is(value) and { value.r, value.g, value.b, value.a } or value, reader)
end, 4)

local CHECKED_BY = {
  float = types.number { endless = true },
  boolean = types.boolean {},
  vec2 = types.vector {},
  vec3 = types.vector {},
  vec4 = VECTOR4_OR_COLOR {},
  color = types.color {},
}

--- An emitter's attributes by name, each with its key.
---@type table<mote.Attribute[], table<string, { key: integer, type: mote.CodeType, tails: table<integer, integer> }>>
local known_attributes = setmetatable({}, { __mode = "k" })

---@param attribute mote.Attribute
local function key_of(attribute)
  return writer.hash(attribute.type .. " " .. attribute.name) >> 1 | 2
end

---@param declared mote.Attribute[]
local function by_name(declared)
  if known_attributes[declared] then return known_attributes[declared] end
  local named = {}
  for _, attribute in ipairs(declared) do
    if attribute.tail_of then
      named[attribute.tail_of].tails[attribute.component] = key_of(attribute)
    else
      named[attribute.name] = { key = key_of(attribute), type = attribute.type, tails = {} }
    end
  end
  known_attributes[declared] = named
  return named
end

--- In the order of its attributes.
---@param emitter mote.EmitterDefinition
---@return integer[]
function emit_data.attribute_keys(emitter)
  local keys = {}
  for index, attribute in ipairs(emitter.attributes) do
    keys[index] = key_of(attribute)
  end
  return keys
end

local function add(list, key, x, y, z, w)
  local at = #list
  list[at + 1], list[at + 2], list[at + 3], list[at + 4], list[at + 5] = key, x, y or 0, z or 0, w or 0
end

--- What the nearest float leaves over.
local function tail_of(number)
  return number < math.huge and number - string.unpack("f", string.pack("f", number)) or 0
end

---@param emitter mote.EmitterDefinition
local function add_attributes(list, emitter, given)
  local named, names = by_name(emitter.attributes), {}
  for name in pairs(given) do
    if type(name) ~= "string" then errors.raise("emit: attributes need names, as in attributes = { heat = 1 }") end
    names[#names + 1] = name
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local attribute = named[name]
    if not attribute then
      errors.raise("emit: %s has no attribute %s%s", emitter.label, errors.show(name), errors.suggest(name, named))
    end
    local value = types.argument("emit", "attributes." .. name, CHECKED_BY[attribute.type], given[name])
    local numbers = type(value) == "table" and value or { value == true and 1 or value or 0 }
    add(list, attribute.key, table.unpack(numbers))
    for component, key in pairs(attribute.tails) do
      add(list, key, tail_of(numbers[component]))
    end
  end
end

--- It raises if an attribute is unknown, or has the wrong type.
---@param emitter mote.EmitterDefinition
---@param options { color: number[]?, size: number?, attributes: table? } checked, but for the attributes
---@return number[]? list a key and four numbers for each value, or nothing if there are none
function emit_data.list(emitter, options)
  if not (options.color or options.size or options.attributes) then return nil end
  local list = {}
  if options.color then add(list, COLOR_KEY, table.unpack(options.color)) end
  if options.size then add(list, SIZE_KEY, options.size) end
  if options.attributes then add_attributes(list, emitter, options.attributes) end
  return list[1] and list
end

return emit_data
