local parameter = require("runtime.effect.schema.module_fields")
local types = require("runtime.effect.schema.types")

---@type mote.Module
return {
  name = "hemisphere",
  help = "The half of a ball that is towards +Y. In 2D, half a disc.",
  fields = {
    { "radius", parameter.length(1, "Its radius.") },
    { "surface", types.boolean { default = false, help = "Its dome alone." } },
    { "arc", parameter.arc },
  },
  library = "library/shapes",
  glsl = [[
position = on_sphere(vec2(0.5 * u.x, within_arc(u.y, $arc)));
position *= $radius * ($surface ? 1.0 : pow(1.0 - u.z, 1.0 / 3.0));]],
  glsl_xy = "position = lay_flat(in_ring(vec2(u.x, u.y * min($arc / TAU, 0.5)), $surface ? 1.0 : 0.0, 1.0) * $radius);",
}
