local parameter = require("runtime.effect.schema.module_fields")
local types = require("runtime.effect.schema.types")

---@type mote.Module
return {
  name = "sphere",
  help = "A ball. In 2D, a disc.",
  fields = {
    { "radius", parameter.length(1, "Its radius.") },
    { "surface", types.boolean { default = false, help = "Its skin alone." } },
    { "arc", parameter.arc },
  },
  library = "library/shapes",
  glsl = [[
vec3 way = on_sphere(vec2(u.x, within_arc(u.y, $arc)));
position = way * $radius * ($surface ? 1.0 : pow(1.0 - u.z, 1.0 / 3.0));]],
  glsl_xy = "position = lay_flat(in_ring(vec2(u.x, within_arc(u.y, $arc)), $surface ? 1.0 : 0.0, 1.0) * $radius);",
}
