local parameter = require("runtime.effect.schema.module_fields")

---@type mote.Module
return {
  name = "wind",
  help = "Drag in moving air: dv/dt = amount × (velocity - v).",
  bare = "velocity",
  fields = {
    { "velocity", parameter.vector { required = true, help = "Of the air. It needs no name." } },
    { "amount", parameter.number { default = 1, min = 0, help = "Per second." } },
    { "space", parameter.space },
    { "node", parameter.node },
  },
  glsl = [[
float amount = max($amount, 0.0);
f.acceleration += $axes * $velocity * amount;
f.drag += amount;]],
}
