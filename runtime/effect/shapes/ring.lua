local parameter = require("runtime.effect.schema.module_fields")

---@type mote.Module
return {
  name = "ring",
  help = "A disc with a hole. With equal radii, a circle.",
  fields = {
    { "inner", parameter.length(0, "The hole's radius.") },
    { "outer", parameter.length(1, "The disc's radius.") },
    { "arc", parameter.arc },
  },
  verify = function(fields)
    local inner, outer = fields.inner.numbers, fields.outer.numbers
    return inner and outer and inner[1] > outer[1] and "a ring's inner radius must not be more than its outer" or nil
  end,
  library = "library/shapes",
  glsl = "position = lay_flat(in_ring(vec2(u.x, within_arc(u.y, $arc)), $inner, $outer));",
}
