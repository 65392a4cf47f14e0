local contact = require("runtime.effect.schema.contact")
local parameter = require("runtime.effect.schema.module_fields")

return contact.collider {
  name = "box",
  help = "A box.",
  fields = {
    { "position", parameter.point("Its centre.") },
    { "size", parameter.size("Full widths. From inside, an axis with none has no walls.") },
    { "rotation", parameter.rotation },
    { "inside", contact.inside },
  },
  anchor = "position",
  libraries = { "simulate/physics/primitives" },
  faces = "$inside ? 3 : 1",
  glsl = "surface = box_surface(probe, $size, $rotation, $inside, face);",
}
