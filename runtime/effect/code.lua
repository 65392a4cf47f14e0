--- An emitter's per-particle functions: has them compiled, and says what they do to its particles.
local attributes = require("runtime.effect.schema.attributes")
local color = require("runtime.math.color")
local compiler = require("runtime.compiler.compiler")
local schema = require("runtime.effect.schema.emitter")
local shapes = require("runtime.effect.shapes")
local vector = require("runtime.math.vector")

local code = {}

code.STAGES = { "init", "update", "look" }

local LIBRARY = {
  vec2 = vector.vec2,
  vec3 = vector.vec3,
  vec4 = vector.vec4,
  color = color.new,
  math = require("runtime.math.math"),
  resources = require("runtime.effect.schema.resources"),
}

local UNKNOWN_LIFE = "a stateless emitter must know how long its particles live: use its `lifetime` field, or p:kill()"

local CANNOT_TRIGGER = {
  look = "`look` only draws, so call it in `update`",
  stateless = "a stateless emitter has no children and no events, so remove `stateless`",
}

local function fields_of(emitter, stage)
  local fields = {}
  for name, built_in in pairs(attributes.BUILT_IN) do
    fields[name] = built_in
  end
  for _, attribute in ipairs(emitter.attributes) do
    fields[attribute.name] = { type = attribute.type }
  end
  if emitter.stateless and stage == "init" then
    fields.age, fields.lifetime =
      { type = "float", read_only = UNKNOWN_LIFE }, { type = "float", read_only = UNKNOWN_LIFE }
  end
  return fields
end

--- Replaces each of the emitter's functions with its typed tree.
---@param emitter mote.EmitterDefinition
---@param written table
---@param reader mote.TableCursor
function code.compile(emitter, written, reader)
  local params = {}
  for name, param in pairs(reader.params) do
    params[name] = attributes.param_type(param)
  end
  for _, stage in ipairs(code.STAGES) do
    emitter[stage] = emitter[stage]
      and compiler.check(emitter[stage], {
        label = reader.label .. ": " .. stage,
        stage = stage,
        fields = fields_of(emitter, stage),
        params = params,
        cannot_trigger = CANNOT_TRIGGER[stage] or emitter.stateless and CANNOT_TRIGGER.stateless or nil,
        settings = schema.EMITTER.fields,
        library = LIBRARY,
        fail = function(message)
          reader:at(written, stage):fail("%s: %s", stage, message)
        end,
      })
  end
end

--- Whether its birth, its parents, `init` or `update` can change a field for good, or one component of it.
---@param emitter mote.EmitterDefinition
---@param name string
---@param component? integer
---@return boolean
function code.changes(emitter, name, component)
  if emitter.links.inherits[name] then return true end
  if name == "color" and shapes.modules[emitter.shape.kind].tints then return true end
  for _, stage in ipairs { "init", "update" } do
    local written = emitter[stage] and emitter[stage].writes[name]
    if written and (not component or written[component]) then return true end
  end
  return false
end

--- The same, with `look`.
---@param emitter mote.EmitterDefinition
---@param name string
---@return boolean
function code.touches(emitter, name)
  return code.changes(emitter, name) or emitter.look ~= nil and emitter.look.writes[name] ~= nil
end

return code
