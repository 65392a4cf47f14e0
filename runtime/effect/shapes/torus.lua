local parameter = require("runtime.effect.schema.module_fields")

---@type mote.Module
return {
  name = "torus",
  help = "A filled tube around a flat circle. In 2D, a ring.",
  fields = {
    { "radius", parameter.length(1, "Of the circle.") },
    { "thickness", parameter.length(0.25, "The tube's full width.") },
    { "arc", parameter.arc },
  },
  library = "library/shapes",
  -- There is more room on the outside of the tube, so a point of its section takes that side by a matching chance.
  glsl = [[
float radius = $radius;
vec2 section = in_ring(u.xy, 0.0, 0.5 * $thickness);
float outward = abs(section.x);
bool outside = random(p.key, STREAM_SHAPE + 3u) * 2.0 * radius < radius + outward;
vec2 way = on_circle(within_arc(u.z, $arc));
position = lay_flat(way * (radius + (outside ? outward : -outward))) + vec3(0.0, section.y, 0.0);]],
  glsl_xy = [[
float inner = max(0.0, $radius - 0.5 * $thickness);
position = lay_flat(in_ring(vec2(u.x, within_arc(u.y, $arc)), inner, $radius + 0.5 * $thickness));]],
}
