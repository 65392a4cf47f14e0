--- The schema's fields of motion.
local colliders = require("runtime.effect.colliders")
local curves = require("runtime.effect.schema.curves")
local forces = require("runtime.effect.forces")
local parameter = require("runtime.effect.schema.module_fields")
local types = require("runtime.effect.schema.types")
local values = require("runtime.effect.schema.values")

local WRAP = types.record {
  { "size", values.per_instance(types.vector { required = true, min = 0, spreads = true }) },
}

---@type [string, mote.Type][]
return {
  { "forces", types.list { item = forces.field {}, most = 64, default = {}, help = "See [Forces](#forces)." } },
  { "mass_over_life", curves.curve_field { help = "Multiplies `mass`." } },
  { "speed_over_life", curves.curve_field { help = "Multiplies how fast it travels, and leaves its velocity alone." } },
  {
    "colliders",
    types.list { item = colliders.field {}, most = 32, default = {}, help = "See [Colliders](#colliders)." },
  },
  { "radius", parameter.length(0, "A particle's own, for collisions. A node's scale does not change it.") },
  {
    "wrap",
    types.nested {
      record = WRAP,
      help = "`{ size = }`: a box around the emitter whose opposite sides meet. An axis with no size does not wrap.",
    },
  },
}
