// Works out at one point of the screen what the rasterizer would give a fragment shader there.
#define VARYING
#define FLAT
#include "render/varyings.glsl"
#include "render/sprites/corners.glsl"
#include "render/strips/strip_corners.glsl"

mat2 sampled_uv_steps;
mat2x3 sampled_position_steps;

mat2 uv_steps() { return sampled_uv_steps; }
mat2x3 position_steps() { return sampled_position_steps; }

#include "render/shading.glsl"

// Keeps a pixel's centre off the edges that pass exactly through it, which two triangles would both take or both leave.
const vec2 NUDGE = vec2(0.00131, 0.00079);

// The weights of three points in clip space whose sum lies on a point of the screen. Their scale and sign mean nothing.
// Two triangles that share an edge get exactly opposite numbers for it.
vec3 weights_at(mat3x4 corners, vec2 point) {
    vec2 at = (point + NUDGE) / view.size * 2.0 - 1.0;
    precise vec2 a = corners[0].xy - at * corners[0].w, b = corners[1].xy - at * corners[1].w,
                 c = corners[2].xy - at * corners[2].w;
    precise vec3 weights = vec3(b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x);
    return weights;
}

vec3 normalised(vec3 weights) { return weights / (weights.x + weights.y + weights.z); }

// `axes` are what the sprite's width and its height add in clip space, and then its centre.
vec2 oriented_uv(mat3x4 axes, vec2 point) {
    vec3 weights = weights_at(axes, point);
    return weights.xy / weights.z;
}

// These two give false for a point outside. Otherwise they set the varyings, and the point's place in clip space.
bool sample_sprite(Sprite s, vec2 point, out vec4 clip) {
    vec2 uv = vec2(dot(point - s.center, s.right), dot(point - s.center, up_from(s.right))) / s.material.size;
    sampled_uv_steps = mat2(vec2(s.right.x, up_from(s.right).x) / s.material.size,
                            vec2(s.right.y, up_from(s.right).y) / s.material.size);
    sampled_position_steps = mat2x3(0.0);
    if (is_oriented(s)) {
        mat3x4 axes = mat3x4(view.to_clip * vec4(s.across, 0.0), view.to_clip * vec4(s.along, 0.0),
                             view.to_clip * vec4(s.position, 1.0));
        uv = oriented_uv(axes, point);
        sampled_uv_steps =
            mat2(oriented_uv(axes, point + vec2(1.0, 0.0)) - uv, oriented_uv(axes, point + vec2(0.0, 1.0)) - uv);
    }
    if (!(all(greaterThanEqual(uv, corner_uv(s, 0u))) && all(lessThan(uv, corner_uv(s, 3u))))) return false;
    clip = clip_at(s, uv);
    describe_sprite(s, uv);
    return true;
}

bool sample_triangle(uint first, vec2 point, out vec4 clip) {
    mat3x4 corners = mat3x4(strip_corner(first, 0u), strip_corner(first, 1u), strip_corner(first, 2u));
    vec3 weights = normalised(weights_at(corners, point));
    if (!all(greaterThanEqual(weights, vec3(0.0)))) return false;
    clip = corners * weights;

    StripVertex a = staged_vertex(first), b = staged_vertex(first + VERTEX_VECTORS),
                vertex = staged_vertex(first + 2u * VERTEX_VECTORS);
    mat3 positions = mat3(a.position, b.position, vertex.position);
    mat3x2 uvs = mat3x2(a.uv, b.uv, vertex.uv);
    mat2x3 steps = mat2x3(normalised(weights_at(corners, point + vec2(1.0, 0.0))) - weights,
                          normalised(weights_at(corners, point + vec2(0.0, 1.0))) - weights);
    sampled_uv_steps = uvs * steps;
    sampled_position_steps = positions * steps;
    vertex.position = positions * weights;
    vertex.uv = uvs * weights;
    vertex.color = mat3x4(a.color, b.color, vertex.color) * weights;
    vertex.normal = mat3(a.normal, b.normal, vertex.normal) * weights;
#ifdef MATERIALS
    vertex.fades = mat3x2(a.fades, b.fades, vertex.fades) * weights;
#endif
    describe_strip(vertex);
    return true;
}
