local contact = require("runtime.effect.schema.contact")
local parameter = require("runtime.effect.schema.module_fields")

return contact.collider {
  name = "depth",
  help = "What the last `draw` saw: its depth buffer, from its camera.",
  fields = { { "thickness", parameter.length(0.5, "How far behind a surface is solid, along the line of sight.") } },
  reads_depth = true,
  libraries = { "simulate/physics/depth_surface" },
  glsl = "surface = depth_surface(s, probe, $thickness);",
}
