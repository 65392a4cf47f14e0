local parameter = require("runtime.effect.schema.module_fields")

---@type mote.Module
return {
  name = "attract",
  help = "Accelerates particles towards a point. With the defaults, by strength / distance² from 1 m out.",
  fields = {
    { "position", parameter.point("Its centre.") },
    { "strength", parameter.number { default = 1, help = "In m/s², at `radius`. A negative one repels." } },
    {
      "radius",
      parameter.number { default = 1, above = 0, help = "Within this it falls evenly, to 0 at the centre." },
    },
    { "falloff", parameter.length(2, "Outside `radius` it is strength × (radius / distance) ^ falloff.") },
    { "reach", parameter.reach },
    { "space", parameter.local_frame },
    { "node", parameter.node },
  },
  anchor = "position",
  varies = true,
  libraries = { "simulate/physics/falloff" },
  glsl = [[
float radius = $radius, weight = falloff_weight(length(point), radius, $falloff, $reach);
f.acceleration += local_frame.basis * falloff_inward(point, radius) * ($strength * weight);]],
}
