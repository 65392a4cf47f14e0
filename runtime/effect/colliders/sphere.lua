local contact = require("runtime.effect.schema.contact")
local parameter = require("runtime.effect.schema.module_fields")

return contact.collider {
  name = "sphere",
  help = "A ball.",
  fields = {
    { "position", parameter.point("Its centre.") },
    { "radius", parameter.length(1, "Its radius.") },
    { "inside", contact.inside },
  },
  anchor = "position",
  libraries = { "simulate/physics/primitives" },
  glsl = "surface = sphere_surface(probe.point, $radius, $inside);",
}
