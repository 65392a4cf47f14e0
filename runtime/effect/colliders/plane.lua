local contact = require("runtime.effect.contact")
local parameter = require("runtime.effect.parameter")

return contact.collider {
  name = "plane",
  help = "A plane with no edge. All that lies behind it is solid.",
  fields = {
    { "normal", parameter.direction("Points to the open side.") },
    { "position", parameter.point("A point on it.") },
  },
  anchor = "position",
  libraries = { "solids" },
  glsl = "surface = plane_surface(probe.point, $normal);",
}
