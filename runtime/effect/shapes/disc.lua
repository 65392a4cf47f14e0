local parameter = require("runtime.effect.schema.module_fields")

---@type mote.Module
return {
  name = "disc",
  help = "A flat, filled circle.",
  fields = { { "radius", parameter.length(1, "Its radius.") }, { "arc", parameter.arc } },
  library = "library/shapes",
  glsl = "position = lay_flat(in_ring(vec2(u.x, within_arc(u.y, $arc)), 0.0, $radius));",
}
