local parameter = require("runtime.effect.schema.module_fields")
local resources = require("runtime.effect.schema.resources")

local ON_MESH = "on_mesh($file, p.key, u, position, outward);\n"

---@type mote.Module
return {
  name = "mesh",
  help = 'The surface of a mesh. `direction = "outward"` follows its normals. In 2D it is flattened along Z.',
  fields = {
    {
      "file",
      resources.surface_mesh {
        required = true,
        unless = "mesh",
        help = "An .obj, unless it has a `mesh`. See [fields and meshes](fields.md).",
      },
    },
    { "mesh", resources.surface_mesh { help = "A [`mote.mesh`](meshes.md), in place of the .obj." } },
    { "scale", parameter.length(1, "Multiplies its coordinates.") },
  },
  bare = "file",
  settle = resources.settle_mesh,
  library = "library/alias_table",
  has_normals = true,
  glsl = ON_MESH .. "position *= $scale;",
  glsl_xy = ON_MESH .. "position = lay_flat(position.xy * $scale);",
}
