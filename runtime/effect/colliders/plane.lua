local contact = require("runtime.effect.schema.contact")
local parameter = require("runtime.effect.schema.module_fields")

return contact.collider {
  name = "plane",
  help = "A plane with no edge. All that lies behind it is solid.",
  fields = {
    { "normal", parameter.direction("Points to the open side.") },
    { "position", parameter.point("A point on it.") },
  },
  anchor = "position",
  libraries = { "simulate/physics/primitives" },
  glsl = "surface = plane_surface(probe.point, $normal);",
}
