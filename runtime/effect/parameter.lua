--- The fields that shapes and forces are described with.
local field = require("runtime.effect.field")
local values = require("runtime.effect.values")

local parameter = {}

---@param description table
---@return mote.Field
function parameter.number(description)
  return values.per_particle(field.number(description))
end

---@param description table
---@return mote.Field
function parameter.vector(description)
  return values.per_particle(field.vector(description))
end

---@param default number
---@param help string
---@return mote.Field
function parameter.length(default, help)
  return parameter.number { default = default, min = 0, help = help }
end

parameter.space = field.option {
  options = { "world", "local" },
  default = "world",
  help = 'With `"local"`, it turns and scales with the emitter.',
}

parameter.node = field.string { help = "It turns and scales with the node that is bound to this name." }

return parameter
