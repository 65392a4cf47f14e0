local contact = require("runtime.effect.contact")
local parameter = require("runtime.effect.parameter")
local resources = require("runtime.effect.resources")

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
  libraries = { "grids" },
  glsl = "surface = mesh_surface(s, probe, $file, $rotation, $scale, $inside);",
}
