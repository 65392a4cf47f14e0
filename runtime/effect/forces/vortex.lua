local parameter = require("runtime.effect.schema.module_fields")

---@type mote.Module
return {
  name = "vortex",
  help = "Accelerates particles around an axis, anticlockwise as seen from its tip. Add drag to steady their speed.",
  fields = {
    { "position", parameter.point("A point on the axis.") },
    { "axis", parameter.direction("In 2D it is always along Z.") },
    { "strength", parameter.number { default = 1, help = "Around the axis, in m/s², at `radius`." } },
    { "pull", parameter.number { default = 0, help = "Towards the axis, in m/s², at `radius`." } },
    { "lift", parameter.number { default = 0, help = "Along the axis, in m/s², as far out as `radius`." } },
    {
      "radius",
      parameter.number { default = 1, above = 0, help = "Within this, `strength` and `pull` fall evenly to 0." },
    },
    { "falloff", parameter.length(1, "Outside `radius`, all three fall as (radius / distance) ^ falloff.") },
    { "reach", parameter.reach },
    { "space", parameter.local_frame },
    { "node", parameter.node },
  },
  anchor = "position",
  varies = true,
  libraries = { "simulate/physics/falloff" },
  glsl = [[
vec3 axis = vortex_axis($axis), across = point - axis * dot(axis, point);
float radius = $radius, weight = falloff_weight(length(across), radius, $falloff, $reach);
vec3 inward = falloff_inward(across, radius);
f.acceleration += local_frame.basis * (cross(inward, axis) * $strength + inward * $pull + axis * $lift) * weight;]],
}
