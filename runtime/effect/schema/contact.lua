--- The fields that colliders share.
local field = require("runtime.effect.schema.types")
local parameter = require("runtime.effect.schema.module_fields")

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
  { "kill", field.boolean { default = false, help = "A particle that touches it dies there." } },
  { "stick", field.boolean { default = false, help = "A particle that touches it stays there, and moves with it." } },
}

--- The GLSL for a collider's Material, of shaders/simulate/physics/sweep.glsl.
contact.MATERIAL = "Material($bounce, max($friction, 0.0), $kill, $stick)"

contact.inside = field.boolean { default = false, help = "Keeps particles in, and not out." }

--- Adds them to a collider's own.
---@param member mote.Member
---@return mote.Member
function contact.collider(member)
  local fields = member.fields
  table.move(MATERIAL, 1, #MATERIAL, #fields + 1, fields)
  if member.anchor then
    fields[#fields + 1] = { "space", parameter.space }
    fields[#fields + 1] = { "node", parameter.node }
  end
  return member
end

return contact
