--- An emitter's per-particle functions: has them compiled, and says what they do to its particles.
local attributes = require("runtime.effect.schema.attributes")
local color = require("runtime.math.color")
local compiler = require("runtime.compiler.compiler")
local parent_attributes = require("runtime.effect.parent_attributes")
local schema = require("runtime.effect.schema.emitter")
local shapes = require("runtime.effect.shapes")
local values = require("runtime.effect.schema.values")
local vector = require("runtime.math.vector")

local code = {}

code.STAGES = { "init", "update", "look", "pixel" }

local LIBRARY = {
  vec2 = vector.vec2,
  vec3 = vector.vec3,
  vec4 = vector.vec4,
  color = color.new,
  hsv = color.hsv,
  fixed_curves = require("runtime.effect.fixed_curves"),
  math = require("runtime.math.math"),
  resources = require("runtime.effect.schema.resources"),
}

local UNKNOWN_LIFE = "a stateless emitter must know how long its particles live: use its `lifetime` field, or p:kill()"

local ONLY_READS = "`pixel` only reads p: change a copy, such as mote.color(p.color), or write to p in `look`"

local NOT_FIXED = 'it turns only a particle with align = "fixed". To turn any other, write p.angle'

local CANNOT_TRIGGER = {
  look = "`look` only draws, so call it in `update`",
  pixel = "`pixel` only draws, so call it in `update`",
  stateless = "a stateless emitter has no children and no events, so remove `stateless`",
}

--- The host's name for what the float of `p.age` leaves over.
code.AGE_TAIL = "tail of age"

--- Particles that may live for more seconds than this have an age that is a double-float.
local LONG_LIFE = 4096

local function lives_long(emitter)
  for _, extreme in ipairs(values.extremes(emitter.lifetime)) do
    if extreme.numbers and extreme.numbers[1] > LONG_LIFE then return true end
  end
  return false
end

local function fields_of(emitter, stage)
  local fields = {}
  for name, built_in in pairs(attributes.BUILT_IN) do
    fields[name] = built_in
  end
  for name, replaceable in pairs(attributes.REPLACEABLE) do
    fields[name] = replaceable
  end
  if emitter.align ~= "fixed" then fields.rotation = { type = "rotation", read_only = NOT_FIXED } end
  for _, attribute in ipairs(emitter.attributes) do
    if attribute.tail_of then
      fields[attribute.tail_of].tails[attribute.component] = attribute.name
    else
      fields[attribute.name] = { type = attribute.type, tails = {}, keeps_tails = true }
    end
  end
  if stage ~= "init" and lives_long(emitter) then fields.age = { type = "float", tails = { code.AGE_TAIL } } end
  if emitter.stateless and stage == "init" then
    fields.age, fields.lifetime =
      { type = "float", read_only = UNKNOWN_LIFE }, { type = "float", read_only = UNKNOWN_LIFE }
  end
  for name, field in pairs(stage == "pixel" and fields or {}) do
    fields[name] = { type = field.type, far = field.far, tails = field.tails, read_only = ONLY_READS }
  end
  return fields
end

--- An attribute that is set to a double-float, as in `p.hit = env.time`, gains a tail. It is then read as one, which the
--- functions may pass on to another, so they are compiled again. A chain this long gives every written number a tail.
local LONGEST_CHAIN = 3

---@param which "pairs"|"writes" the numbers of attributes that need a tail
---@return boolean whether any lacked one
local function add_tails(emitter, which)
  return attributes.add_tails(emitter.attributes, function(name, component)
    for _, stage in ipairs { "init", "update" } do
      local written = emitter[stage] and emitter[stage][which][name]
      if written and written[component] then return true end
    end
    return false
  end)
end

--- Replaces each of the emitter's functions with its typed tree.
---@param emitter mote.EmitterDefinition
---@param written table
---@param reader mote.TableCursor
function code.compile(emitter, written, reader)
  local params, functions = {}, {}
  for _, stage in ipairs(code.STAGES) do
    functions[stage] = emitter[stage]
  end
  for name, param in pairs(reader.params) do
    params[name] = attributes.param_type(param)
  end
  for round = 1, LONGEST_CHAIN + 1 do
    for _, stage in ipairs(code.STAGES) do
      emitter[stage] = functions[stage]
        and compiler.check(functions[stage], {
          label = reader.label .. ": " .. stage,
          stage = stage,
          fields = fields_of(emitter, stage),
          params = params,
          parent_attributes = function()
            return parent_attributes.types(written, reader)
          end,
          textures = emitter.textures,
          cannot_trigger = CANNOT_TRIGGER[stage] or emitter.stateless and CANNOT_TRIGGER.stateless or nil,
          settings = schema.EMITTER.fields,
          library = LIBRARY,
          fail = function(message)
            reader:at(written, stage):fail("%s: %s", stage, message)
          end,
        })
    end
    if not add_tails(emitter, "pairs") then return end
    if round == LONGEST_CHAIN then add_tails(emitter, "writes") end
  end
end

--- Gives attributes that have been checked again the tails that the compiled functions expect.
---@param emitter mote.EmitterDefinition
---@param compiled mote.Attribute[] those that it had
function code.keep_tails(emitter, compiled)
  for _, attribute in ipairs(compiled) do
    if attribute.tail_of then table.insert(emitter.attributes, attribute) end
  end
end

--- Whether an attribute has taken the name of a field, so that what the functions do to that name leaves the field alone.
local function is_replaced(emitter, name)
  for _, attribute in ipairs(attributes.REPLACEABLE[name] and emitter.attributes or {}) do
    if attribute.name == name then return true end
  end
  return false
end

--- Whether one of its functions writes a built-in field, or one component of it.
---@param emitter mote.EmitterDefinition
---@param name string
---@param stage string
---@param component? integer
---@return boolean
function code.writes(emitter, name, stage, component)
  local written = emitter[stage] and emitter[stage].writes[name]
  return written ~= nil and (not component or written[component] == true) and not is_replaced(emitter, name)
end

--- Whether its birth, its parents, `init` or `update` can change a field for good, or one component of it.
---@param emitter mote.EmitterDefinition
---@param name string
---@param component? integer
---@return boolean
function code.changes(emitter, name, component)
  if emitter.links.inherits[name] then return true end
  if name == "color" and shapes.modules[emitter.shape.kind].tints then return true end
  return code.writes(emitter, name, "init", component) or code.writes(emitter, name, "update", component)
end

--- The same, with `look`.
---@param emitter mote.EmitterDefinition
---@param name string
---@return boolean
function code.touches(emitter, name)
  return code.changes(emitter, name) or code.writes(emitter, name, "look")
end

--- Whether one of its functions reads a built-in field.
---@param emitter mote.EmitterDefinition
---@param name string
---@param stage? string asks about that function alone
---@return boolean
function code.reads(emitter, name, stage)
  for _, each in ipairs(stage and { stage } or code.STAGES) do
    if emitter[each] and emitter[each].reads[name] then return not is_replaced(emitter, name) end
  end
  return false
end

return code
