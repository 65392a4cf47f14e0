local parameter = require("runtime.effect.schema.module_fields")

---@type mote.Module
return {
  name = "gravity",
  help = "An acceleration, the same for any mass.",
  bare = "acceleration",
  fields = {
    { "acceleration", parameter.vector { default = { 0, -9.8, 0 }, help = "In m/s². It needs no name." } },
    { "space", parameter.space },
    { "node", parameter.node },
  },
  glsl = "f.acceleration += $axes * $acceleration;",
}
