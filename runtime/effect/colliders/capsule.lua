local contact = require("runtime.effect.schema.contact")
local parameter = require("runtime.effect.schema.module_fields")

return contact.collider {
  name = "capsule",
  help = "All that is within `radius` of a line.",
  fields = {
    { "from", parameter.point("One end of the line.") },
    { "to", parameter.point("The other.", { 0, 1, 0 }) },
    { "radius", parameter.length(0.5, "Its radius.") },
    { "inside", contact.inside },
  },
  anchor = "from",
  libraries = { "simulate/physics/primitives" },
  glsl = "surface = sphere_surface(off_line(probe.point, way_between($from, $to)), $radius, $inside);",
}
