local contact = require("runtime.effect.schema.contact")
local parameter = require("runtime.effect.schema.module_fields")
local resources = require("runtime.effect.schema.resources")

return contact.collider {
  name = "mesh",
  help = "A closed mesh, baked to a distance field.",
  fields = {
    {
      "file",
      resources.distance_mesh { required = true, unless = "mesh", help = "An OBJ file, unless it has a `mesh`." },
    },
    { "mesh", resources.distance_mesh { help = "A [`mote.mesh`](meshes.md), in place of the OBJ file." } },
    { "position", parameter.point("Where the mesh's origin is.") },
    { "rotation", parameter.rotation },
    { "scale", parameter.number { default = 1, above = 0, help = "Multiplies the mesh's coordinates." } },
    { "inside", contact.inside },
  },
  settle = resources.settle_mesh,
  anchor = "position",
  libraries = { "simulate/physics/grids" },
  glsl = "surface = mesh_surface(s, probe, $file, $rotation, $scale, $inside);",
}
