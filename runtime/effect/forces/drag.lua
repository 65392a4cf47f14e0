local parameter = require("runtime.effect.schema.module_fields")

---@type mote.Module
return {
  name = "drag",
  help = "Slows a particle in proportion to its speed: dv/dt = -amount × v.",
  bare = "amount",
  fields = { { "amount", parameter.number { default = 1, min = 0, help = "Per second." } } },
  glsl = "f.drag += $amount;",
}
