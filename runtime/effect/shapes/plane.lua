local parameter = require("runtime.effect.schema.module_fields")

---@type mote.Module
return {
  name = "plane",
  help = "A flat rectangle.",
  fields = {
    {
      "size",
      parameter.vector {
        default = 1,
        min = 0,
        spreads = true,
        help = "Full widths: `{ width, depth }` or `{ x, 0, z }`.",
      },
    },
  },
  glsl = [[
vec3 size = $size;
position = lay_flat((u.xy - 0.5) * vec2(size.x, size.z > 0.0 ? size.z : size.y));]],
}
