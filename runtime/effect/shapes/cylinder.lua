local parameter = require("runtime.effect.schema.module_fields")
local types = require("runtime.effect.schema.types")

---@type mote.Module
return {
  name = "cylinder",
  help = 'A filled cylinder along Y, centred on the emitter. `"outward"` is away from its axis. In 2D, a rectangle.',
  fields = {
    { "radius", parameter.length(1, "Its radius.") },
    { "height", parameter.length(1, "From end to end.") },
    { "surface", types.boolean { default = false, help = "Its curved wall alone." } },
    { "arc", parameter.arc },
  },
  has_normals = true,
  library = "library/shapes",
  glsl = [[
outward = lay_flat(on_circle(within_arc(u.y, $arc)));
position = outward * $radius * ($surface ? 1.0 : sqrt(u.x)) + vec3(0.0, (u.z - 0.5) * $height, 0.0);]],
  glsl_xy = [[
outward = vec3(u.y < 0.5 ? -1.0 : 1.0, 0.0, 0.0);
position = outward * $radius * ($surface ? 1.0 : u.x) + vec3(0.0, (u.z - 0.5) * $height, 0.0);]],
}
