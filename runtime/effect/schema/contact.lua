--- The fields that colliders share.
local parameter = require("runtime.effect.schema.module_fields")
local types = require("runtime.effect.schema.types")

local contact = {}

local MATERIAL = {
  {
    "bounce",
    parameter.number { default = 0, min = 0, help = "The share of its speed into it that a particle gets back." },
  },
  {
    "friction",
    parameter.number { default = 0, min = 0, help = "Coulomb's: sliding starts where tan(slope) is more." },
  },
  { "kill", types.boolean { default = false, help = "A particle that touches it dies there." } },
  { "stick", types.boolean { default = false, help = "A particle that touches it stays there, and moves with it." } },
}

--- The GLSL for a collider's Material, of shaders/simulate/physics/sweep.glsl.
contact.MATERIAL = "Material($bounce, max($friction, 0.0), $kill, $stick)"

contact.inside = types.boolean { default = false, help = "Keeps particles in, and not out." }

--- Adds them to a collider's own.
---@param module mote.Module
---@return mote.Module
function contact.collider(module)
  local fields = module.fields
  table.move(MATERIAL, 1, #MATERIAL, #fields + 1, fields)
  if module.anchor then
    fields[#fields + 1] = { "space", parameter.space }
    fields[#fields + 1] = { "node", parameter.node }
  end
  return module
end

return contact
