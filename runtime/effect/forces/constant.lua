local parameter = require("runtime.effect.schema.module_fields")

---@type mote.Module
return {
  name = "constant",
  help = "A force, which is divided by mass.",
  bare = "force",
  fields = {
    { "force", parameter.vector { required = true, help = "It needs no name." } },
    { "space", parameter.space },
    { "node", parameter.node },
  },
  glsl = "f.force += $axes * $force;",
}
