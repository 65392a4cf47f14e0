local parameter = require("runtime.effect.schema.module_fields")
local types = require("runtime.effect.schema.types")

---@type mote.Module
return {
  name = "sphere",
  help = "A ball. In 2D, a disc.",
  fields = {
    { "radius", parameter.length(1, "Its radius.") },
    { "surface", types.boolean { default = false, help = "Its skin alone." } },
  },
  glsl = "position = on_sphere(u.xy) * $radius * ($surface ? 1.0 : pow(1.0 - u.z, 1.0 / 3.0));",
  glsl_xy = "position = lay_flat(in_ring(u.xy, $surface ? 1.0 : 0.0, 1.0) * $radius);",
}
