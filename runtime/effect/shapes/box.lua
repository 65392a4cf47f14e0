local parameter = require("runtime.effect.schema.module_fields")

---@type mote.Module
return {
  name = "box",
  help = "A filled box. In 2D, a rectangle.",
  fields = { { "size", parameter.vector { default = 1, min = 0, spreads = true, help = "Full widths." } } },
  glsl = "position = (u - 0.5) * $size;",
  glsl_xy = "position = lay_flat((u.xy - 0.5) * ($size).xy);",
}
