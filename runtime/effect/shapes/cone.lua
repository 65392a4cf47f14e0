local parameter = require("runtime.effect.schema.module_fields")

---@type mote.Module
return {
  name = "cone",
  help = "A filled cone, with its tip at the emitter, that opens along +Y. In 2D, a triangle.",
  fields = {
    { "radius", parameter.length(1, "Of its open end.") },
    { "height", parameter.length(1, "From its tip to its open end.") },
    { "arc", parameter.arc },
  },
  library = "library/shapes",
  glsl = [[
vec3 across = lay_flat(in_ring(vec2(u.x, within_arc(u.y, $arc)), 0.0, $radius));
position = (across + vec3(0.0, $height, 0.0)) * pow(1.0 - u.z, 1.0 / 3.0);]],
  glsl_xy = "position = lay_flat(vec2((2.0 * u.x - 1.0) * $radius, $height) * sqrt(u.y));",
}
