local parameter = require("runtime.effect.schema.module_fields")

---@type mote.Module
return {
  name = "disc",
  help = "A flat, filled circle.",
  fields = { { "radius", parameter.length(1, "Its radius.") } },
  glsl = "position = lay_flat(in_ring(u.xy, 0.0, $radius));",
}
