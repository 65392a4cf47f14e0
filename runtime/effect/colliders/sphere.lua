local contact = require("runtime.effect.contact")
local parameter = require("runtime.effect.parameter")

return contact.collider {
  name = "sphere",
  help = "A ball.",
  fields = {
    { "position", parameter.point("Its centre.") },
    { "radius", parameter.length(1, "Its radius.") },
    { "inside", contact.inside },
  },
  anchor = "position",
  libraries = { "solids" },
  glsl = "surface = sphere_surface(probe.point, $radius, $inside);",
}
