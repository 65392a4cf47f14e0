// Adds the staged additive trails of one run to the accumulators. A group takes a position, and its threads share out
// the segments. work: positions, the first of them, the positions in the list.
#define SPLATS_STAGED
#include "library/random.glsl"
#include "render/coverage.glsl"
#include "render/fog.glsl"
#include "render/softness.glsl"
#include "render/splats/accumulating.glsl"
#include "render/list/marks.glsl"
#include "render/list/staged.glsl"
#include "render/strips/strip_vertex.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_DRAWN_PAGES) restrict readonly buffer DrawnPages { DrawnPage drawn_pages[]; };

// Corners are snapped as a rasterizer snaps them.
const int SUBPIXELS = 256;

int area_of(ivec2 a, ivec2 b, ivec2 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

// A pixel's centre on an edge belongs to just one of the triangles that share it.
int bias_of(ivec2 edge) { return edge.y < 0 || (edge.y == 0 && edge.x > 0) ? 0 : 1; }

vec3 weights_of(ivec3 areas, vec3 nearness) { return vec3(areas) * nearness / dot(vec3(areas), nearness); }

void splat_triangle(uint first) {
    StripVertex a = staged_vertex(first), b = staged_vertex(first + VERTEX_VECTORS),
                c = staged_vertex(first + 2u * VERTEX_VECTORS);
    mat3x4 clips = mat3x4(clip_of(a), clip_of(b), clip_of(c));
    ivec2 p = ivec2(round(on_screen(clips[0]) * SUBPIXELS)), q = ivec2(round(on_screen(clips[1]) * SUBPIXELS)),
          r = ivec2(round(on_screen(clips[2]) * SUBPIXELS));
    int area = area_of(p, q, r), facing = sign(area);
    ivec2 low = max((min(p, min(q, r)) + SUBPIXELS / 2 - 1) >> 8, 0);
    ivec2 high = min((max(p, max(q, r)) + SUBPIXELS / 2) >> 8, ivec2(view.size));
    if (area == 0 || any(greaterThanEqual(low, high))) return;
    widen_bounds(ivec4(ivec2(view.size) - low, high));

    ivec2 start = low * SUBPIXELS + SUBPIXELS / 2;
    ivec3 bias = ivec3(bias_of((r - q) * facing), bias_of((p - r) * facing), bias_of((q - p) * facing));
    ivec3 at_start = ivec3(area_of(q, r, start), area_of(r, p, start), area_of(p, q, start)) * facing;
    ivec3 per_x = ivec3(q.y - r.y, r.y - p.y, p.y - q.y) * (facing * SUBPIXELS);
    ivec3 per_y = ivec3(r.x - q.x, p.x - r.x, q.x - p.x) * (facing * SUBPIXELS);
    vec3 nearness = 1.0 / vec3(clips[0].w, clips[1].w, clips[2].w);
    vec3 depths = vec3(clips[0].z, clips[1].z, clips[2].z) * nearness;
    depths = vec3(depth_of(depths.x), depth_of(depths.y), depth_of(depths.z)) / float(abs(area));
    mat3x2 uvs = mat3x2(a.uv, b.uv, c.uv);
    uint noise = hash(hash(floatBitsToUint(clips[0].x)) ^ floatBitsToUint(clips[0].y));

    for (int y = 0; y < high.y - low.y; y++) {
        for (int x = 0; x < high.x - low.x; x++) {
            ivec3 areas = at_start + per_x * x + per_y * y;
            if (any(lessThan(areas, bias)) || is_hidden(low + ivec2(x, y), dot(vec3(areas), depths))) continue;
            vec3 weights = weights_of(areas, nearness);
            vec2 uv = uvs * weights;
            vec2 across = uvs * weights_of(areas + per_x, nearness) - uv,
                 up = uvs * weights_of(areas + per_y, nearness) - uv;
            MaterialInputs material =
                MaterialInputs(mat3x4(a.color, b.color, c.color) * weights, c.frames, vec2(0.0), c.style);
            slant(material, across, up);
            float ahead = dot(mat3(a.position, b.position, c.position) * weights, view.forward);
            ivec2 pixel = low + ivec2(x, y);
            float share = fade_of(c.style, pixel, ahead, c.fades) * through_fog(pixel, ahead);
            add_to_pixel(pixel, shade(material, uv).rgb * share, noise);
        }
    }
}

void main() {
    uint position = work.y + gl_WorkGroupID.x, segments = drawn_pages[position].quads;
    uvec2 marked = marks_of(position, MARK_NARROW);
    uint triangles = segments > 1u ? 2u * segments * end_of(marked) : 0u;
    for (uint triangle = gl_LocalInvocationID.x; triangle < triangles; triangle += GROUP_THREADS) {
        uint slot = triangle / (2u * segments);
        if (is_marked(marked, slot))
            splat_triangle(marks[item_word(position, slot) + ITEM_ADDRESS] +
                           triangle % (2u * segments) * VERTEX_VECTORS);
    }
}
