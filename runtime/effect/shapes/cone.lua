local parameter = require("runtime.effect.schema.module_fields")

---@type mote.Module
return {
  name = "cone",
  help = "A filled cone, with its tip at the emitter, that opens along +Y. In 2D, a triangle.",
  fields = {
    { "radius", parameter.length(1, "Of its open end.") },
    { "height", parameter.length(1, "From its tip to its open end.") },
  },
  glsl = "position = (lay_flat(in_ring(u.xy, 0.0, $radius)) + vec3(0.0, $height, 0.0)) * pow(1.0 - u.z, 1.0 / 3.0);",
  glsl_xy = "position = lay_flat(vec2((2.0 * u.x - 1.0) * $radius, $height) * sqrt(u.y));",
}
