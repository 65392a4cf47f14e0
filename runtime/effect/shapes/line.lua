local parameter = require("runtime.effect.schema.module_fields")

---@type mote.Module
return {
  name = "line",
  help = "A straight line.",
  fields = {
    { "from", parameter.vector { default = { -0.5, 0, 0 }, help = "One end." } },
    { "to", parameter.vector { default = { 0.5, 0, 0 }, help = "The other end." } },
  },
  glsl = "position = mix($from, $to, u.x);",
}
