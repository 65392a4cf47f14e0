local contact = require("runtime.effect.schema.contact")
local parameter = require("runtime.effect.schema.module_fields")
local resources = require("runtime.effect.schema.resources")

return contact.collider {
  name = "heightmap",
  help = "Terrain, with u along +X and v along +Z. All that lies under it is solid.",
  fields = {
    { "field", resources.height_field { required = true, help = "A 2D `mote.field` of numbers, or an image." } },
    { "size", parameter.size("Its full widths in X and Z, and in Y the height that a value of 1 stands for.") },
    { "position", parameter.point("Its centre, at a height of 0.") },
  },
  anchor = "position",
  libraries = { "simulate/physics/grids" },
  glsl = "surface = terrain_surface(s, probe, $field, $size);",
}
