local parameter = require("runtime.effect.schema.module_fields")
local resources = require("runtime.effect.schema.resources")
local types = require("runtime.effect.schema.types")

---@type mote.Module
return {
  name = "field",
  help = "Accelerates particles by a grid of vectors that fills a box.",
  fields = {
    { "field", resources.vector_field { required = true, help = "A `mote.field` of vectors, or an .fga file." } },
    { "strength", parameter.number { default = 1, help = "Multiplies its vectors, to give m/s²." } },
    { "size", parameter.size("The box's full widths. Along an axis with none, it has no end.") },
    { "position", parameter.point("The box's centre.") },
    {
      "wrap",
      types.boolean { default = false, help = "Repeats it in all directions. Otherwise it ends with the box." },
    },
    { "space", parameter.local_frame },
    { "node", parameter.node },
  },
  anchor = "position",
  varies = true,
  libraries = { "library/asset_buffer" },
  glsl = [[
vec3 size = $size, uvw = mix(vec3(0.0), point / max(size, 1e-15), greaterThan(size, vec3(0.0))) + 0.5;
if ($wrap || uvw == clamp(uvw, 0.0, 1.0)) f.acceleration += local_frame.basis * field_at($field, uvw, $wrap) * $strength;]],
}
