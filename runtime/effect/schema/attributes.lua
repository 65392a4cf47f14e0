--- `attributes`: what an emitter's particles hold besides the built-in fields. A default's form gives its type.
local color = require("runtime.math.color")
local errors = require("runtime.base.errors")
local types = require("runtime.effect.schema.types")
local values = require("runtime.effect.schema.values")
local vector = require("runtime.math.vector")

local attributes = {}

local MAX_ATTRIBUTES = 64

---@alias mote.CodeType "float"|"integer"|"boolean"|"vec2"|"vec3"|"vec4"|"color"

---@class mote.Attribute
---@field name string
---@field type mote.CodeType
---@field default mote.Value a boolean's is 0 or 1
---@field tail_of? string makes it a hidden one, which holds what a float of that attribute leaves over
---@field component? integer which float that is

--- The words that each type takes.
attributes.SIZES = { float = 1, boolean = 1, vec2 = 2, vec3 = 3, vec4 = 4, color = 4 }

--- What every particle has, as the compiler takes it.
attributes.BUILT_IN = {
  position = { type = "vec3", far = true },
  velocity = { type = "vec3" },
  age = { type = "float" },
  lifetime = { type = "float" },
  id = { type = "integer", read_only = "it is the particle's birth number: keep a number of your own in an attribute" },
  mass = { type = "float" },
  size = { type = "float" },
  color = { type = "color" },
  angle = { type = "float" },
  frame = { type = "float" },
  collided = { type = "boolean", read_only = "it says whether the particle struck a collider in its last step" },
}

--- Built-in fields whose names an attribute may take, which then hides them.
attributes.REPLACEABLE = {
  rotation = {
    type = "rotation",
    for_number = "write p.angle, or give it a mote.rotation(axis, angle) or a vector of Euler angles",
  },
  scale = { type = "vec3", is_scale = true, for_number = "write p.size, or give it a mote.vec3(x, y, z)" },
}

local METHODS = { kill = true, killed = true, emit = true, emitted = true, send = true, sent = true }

local DEFAULTS = {
  float = values.per_particle(types.number { endless = true }),
  vec2 = values.per_particle(types.vector {}),
  vec3 = values.per_particle(types.vector {}),
  vec4 = values.per_particle(types.vector4 {}),
  color = values.per_particle(types.color {}),
}

local CLASSES = { ["mote.vec2"] = "vec2", ["mote.vec3"] = "vec3", ["mote.vec4"] = "vec4", ["mote.color"] = "color" }

---@param param mote.ParamDefinition
---@return mote.CodeType
function attributes.param_type(param)
  return param.is_vec2 and "vec2" or ({ number = "float", vector = "vec3", color = "color" })[param.kind]
end

---@return mote.CodeType?
local function type_of(default, params)
  local example, param = values.example(default)
  if param then return params[param] and attributes.param_type(params[param]) or "float" end
  if type(example) ~= "table" then return ({ number = "float", string = "color" })[type(example)] end
  local class = errors.class_of(example)
  if class then return CLASSES[class] end
  if example.w ~= nil then return "vec4" end
  return (example.r ~= nil or vector.components(example)[4] ~= nil) and "color" or "vec3"
end

---@param reader mote.TableCursor
---@return mote.Attribute
local function check(name, default, reader)
  if attributes.BUILT_IN[name] or METHODS[name] then
    reader:fail("every particle has a %s: give the attribute another name", errors.show(name))
  end
  if type(default) == "boolean" then
    return { name = name, type = "boolean", default = DEFAULTS.float:check(default and 1 or 0, reader) }
  end
  local found = type_of(default, reader.params or {})
  if not found then reader:refuse("a number, a boolean, a vector or a colour", default) end
  return { name = name, type = found, default = DEFAULTS[found]:check(default, reader) }
end

--- It gives a list, in order of name.
attributes.field = types.type("table", function(_, written, reader)
  if type(written) ~= "table" or errors.class_of(written) then reader:refuse("a table of named defaults", written) end
  local checked = {}
  for index, name in ipairs(types.entry_names(written, reader, "attributes", "heat = 1", MAX_ATTRIBUTES)) do
    checked[index] = check(name, written[name], reader:at(written, name))
  end
  return checked
end)

local NO_TAIL = { kind = "constant", size = 1, numbers = { 0 } }

--- Appends a tail for each number that needs one and has none.
---@param declared mote.Attribute[]
---@param needs_tail fun(name: string, component: integer): boolean
---@return boolean whether there were any
function attributes.add_tails(declared, needs_tail)
  local count, taken = #declared, {}
  for _, attribute in ipairs(declared) do
    taken[attribute.name] = true
  end
  for index = 1, count do
    local owner = declared[index]
    for component = 1, attributes.SIZES[owner.type] do
      local name = ("tail %d of %s"):format(component, owner.name)
      if not (taken[name] or owner.tail_of or owner.type == "boolean") and needs_tail(owner.name, component) then
        table.insert(
          declared,
          { name = name, type = "float", default = NO_TAIL, tail_of = owner.name, component = component }
        )
      end
    end
  end
  return #declared > count
end

--- The columns that they take, which are a layout's last.
---@param declared mote.Attribute[]
---@return integer
function attributes.words(declared)
  local words = 0
  for _, attribute in ipairs(declared) do
    words = words + attributes.SIZES[attribute.type]
  end
  return words
end

local CONSTRUCTORS = { vec2 = vector.vec2, vec3 = vector.vec3, vec4 = vector.vec4, color = color.new }

--- Turns the list of a particle's words into its attributes, in the same table.
---@param declared mote.Attribute[]
---@param particle table
function attributes.unpack(declared, particle)
  local first = 1
  for _, attribute in ipairs(declared) do
    local make, last = CONSTRUCTORS[attribute.type], first + attributes.SIZES[attribute.type] - 1
    ---@type any
    local value = make and make(table.unpack(particle, first, last)) or particle[first]
    if attribute.type == "boolean" then value = value ~= 0 end
    local owner = attribute.tail_of
    if not owner then
      particle[attribute.name] = value
    elseif type(particle[owner]) == "table" then
      particle[owner][attribute.component] = particle[owner][attribute.component] + value
    else
      particle[owner] = particle[owner] + value
    end
    first = last + 1
  end
  for word = 1, first - 1 do
    particle[word] = nil
  end
end

return attributes
