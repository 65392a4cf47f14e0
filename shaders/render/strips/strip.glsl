// Gives width to a line of points. It works in the world, so the rasterizer clips it.
#include "render/strips/strip_vertex.glsl"

// Its places are from the eye, in world axes.
struct Joint {
    vec3 position;
    vec3 newer, older; // its neighbours, or itself at an end
    vec3 axis;         // the ground's normal, or the way that its width lies, if either is fixed
    float spacing;     // the length of a typical segment
    float arc_length;
    float along; // from 0 at the head to 1 at the tail
};

vec3 unit_or_zero(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

// In metres.
float pixel_at(vec3 point) { return max((view.to_clip * vec4(point, 1.0)).w, 0.0) / view.pixels_per_unit.y; }

// Square to a segment. It shrinks to nothing as the segment seems to, where its direction would be only rounding.
vec3 beside(vec3 segment, vec3 facing, float least) {
    vec3 side = cross(facing, segment);
#ifndef ALIGN_GROUND
    side -= view.forward * dot(side, view.forward);
#endif
    return side / max(length(side), least);
}

// Keeps both segments at their width, up to a turn of 120 degrees. A sharper one narrows, and makes no spike.
vec3 mitre(Joint joint, vec3 facing, float width) {
    float least = min(0.01 * width, 0.05 * joint.spacing) + 1e-6 * length(joint.position) + 1e-20;
    vec3 a = beside(joint.newer - joint.position, facing, least),
         b = beside(joint.position - joint.older, facing, least);
    return (a + b) / max(dot(a + b, dot(a, a) > dot(b, b) ? a : b), 0.5);
}

// A width in pixels means nothing behind the eye, so a joint there is brought up to the near plane, along a segment
// that crosses it.
vec3 before_eye(Joint joint) {
    vec4 z = transpose(view.to_clip)[2], w = transpose(view.to_clip)[3];
    vec4 near_plane = is_reversed() ? w - z : z - view.least_z * w;
    vec3 other = dot(near_plane, vec4(joint.older, 1.0)) > 0.0 ? joint.older : joint.newer;
    float own = dot(near_plane, vec4(joint.position, 1.0)), others = dot(near_plane, vec4(other, 1.0));
    return own < 0.0 && others > 0.0 ? mix(joint.position, other, own / (own - others)) : joint.position;
}

// `edge` is -0.5 or 0.5.
StripVertex strip_vertex(Joint joint, float edge, Look look, Particle p, Row row, float fade) {
    StripVertex vertex;
    strip_appearance(look, p, row, joint.along);
#ifdef BLEND_CUTOUT
    fade = shrink(look, presence(look, fade, dot(joint.position, view.forward)));
#endif
    float width = max(look.size * row.head.scale, 0.0), kept_area = 1.0;
#if defined(RIBBON_AXIS) || defined(ALIGN_VERTICAL)
    vec3 side = unit_or_zero(joint.axis);
    vertex.normal = cross(joint.newer - joint.older, side);
#elif defined(ALIGN_GROUND)
    vertex.normal = unit_or_zero(joint.axis);
    vec3 side = mitre(joint, vertex.normal, width);
#else
    // One too thin to meet pixel centres evenly is drawn wider and fainter, as a sprite is.
#if defined(SPRITE_SOFT)
    const float least_pixels = 2.0;
#else
    const float least_pixels = 1.0;
#endif
#ifdef SIZE_IN_PIXELS
    joint.position = before_eye(joint);
    float unit = pixel_at(joint.position), per_pixel = 1.0;
#else
    float unit = 1.0, per_pixel = pixel_at(joint.position);
#endif
    if (width > 0.0) width = max(width, look.min_pixels * per_pixel);
    float drawn = max(width, least_pixels * per_pixel);
    kept_area = width / max(drawn, 1e-30);
    width = drawn * unit;
    vertex.normal = unit_or_zero(towards_eye(joint.position));
    vec3 side = mitre(joint, vertex.normal, width);
#endif
    vertex.position = joint.position - side * (width * edge);
#if defined(RIBBON_AXIS) || defined(ALIGN_VERTICAL)
    edge = -edge;
#endif

#if !defined(SPRITE_TEXTURE)
    vertex.uv = vec2(0.0, edge);
#elif defined(TILED)
    vertex.uv = vec2(-joint.arc_length / max(tile_of(p, row), 1e-6) - 0.5, edge);
#else
    vertex.uv = vec2(joint.along - 0.5, edge);
#endif
    vertex.color = premultiplied(look, kept_area, fade);
    vertex.fades = vec2(look.depth_fade, look.near_fade);
    vertex.wrap = light_wrap(row);
#ifdef ALIGN_GROUND
    vertex.clip = over_ground(vertex.position);
#else
    vertex.clip = view.to_clip * vec4(vertex.position, 1.0);
#endif
    vertex.is_splatted = false;
    return vertex;
}
