local parameter = require("runtime.effect.schema.module_fields")
local resources = require("runtime.effect.schema.resources")
local types = require("runtime.effect.schema.types")

--- BOUND_MESH in shaders/library/alias_table.glsl.
local BOUND_MESH = 4096

local SURFACE = resources.surface_mesh {}

local MESH_OR_NAME = types.type("mesh or name", function(_, value, reader)
  if type(value) ~= "string" then return SURFACE:check(value, reader) end
  if value:lower():find("%.obj$") then
    reader:fail("%s is a name for bind_mesh: write file = %q", reader.name, value)
  end
  return { kind = "constant", size = 1, numbers = { BOUND_MESH }, binding = value }
end)

local ON_MESH = "on_mesh(uint($file), p, row, u, position, outward);\n"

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
    { "mesh", MESH_OR_NAME { help = "A [`mote.mesh`](meshes.md), or a name for `fx:bind_mesh`." } },
    { "scale", parameter.length(1, "Multiplies its coordinates.") },
  },
  bare = "file",
  settle = resources.settle_mesh,
  library = "library/alias_table",
  has_normals = true,
  glsl = ON_MESH .. "position *= $scale;\nbirth_velocity *= $scale;",
  glsl_xy = ON_MESH
    .. "position = lay_flat(position.xy * $scale);\nbirth_velocity = lay_flat(birth_velocity.xy * $scale);",
}
