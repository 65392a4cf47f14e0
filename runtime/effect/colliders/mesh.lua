local contact = require("runtime.effect.schema.contact")
local parameter = require("runtime.effect.schema.module_fields")
local resources = require("runtime.effect.schema.resources")

return contact.collider {
  name = "mesh",
  help = "A closed mesh, baked to a distance field.",
  fields = {
    { "file", resources.distance_mesh { required = true, help = "An OBJ file." } },
    { "position", parameter.point("Where the file's origin is.") },
    { "rotation", parameter.rotation },
    { "scale", parameter.number { default = 1, above = 0, help = "Multiplies the file's coordinates." } },
    { "inside", contact.inside },
  },
  anchor = "position",
  libraries = { "simulate/physics/grids" },
  glsl = "surface = mesh_surface(s, probe, $file, $rotation, $scale, $inside);",
}
