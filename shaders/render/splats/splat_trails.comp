// Adds a chunk's additive trails to the accumulators, with a thread for each segment. It leaves to the rasterizer any
// trail that has a long segment or needs clipping, and the chunk's command then ends at the last of those.
#define DRAWS_TRAILS
#include <sprite>
#include "library/random.glsl"
#include "render/coverage.glsl"
#include "render/slanted.glsl"
#include "render/softness.glsl"
#include "render/splats/accumulating.glsl"
#include "render/strips/strip_vertex.glsl"
#define PREPASS_TYPE StripVertex
#define PREPASS_ACCESS
#define PREPASS_BINDING BINDING_PREPASS_VERTICES
#include "render/prepass_buffer.glsl"

layout(local_size_x = GROUP_THREADS) in;

// Corners are snapped as a rasterizer snaps them. With at most LONGEST pixels between them, areas fit an int.
const int SUBPIXELS = 256;
const float LONGEST = 100.0, FARTHEST = 1e6;

vec2 on_screen(vec4 clip) { return (clip.xy / clip.w * 0.5 + 0.5) * view.size; }

bool is_in_range(vec4 clip) { return view.least_z * clip.w < clip.z && clip.z < clip.w; }

bool can_splat(uint first) {
    vec4 before = vec4(0.0);
    for (uint corner = 0u; corner < prepass_chunk.corners; corner += 2u) {
        vec4 a = prepass[first + corner].clip, b = prepass[first + corner + 1u].clip;
        vec4 pair = vec4(on_screen(a), on_screen(b));
        if (corner == 0u) before = pair;
        vec4 low = min(pair, before), high = max(pair, before);
        vec2 span = max(high.xy, high.zw) - min(low.xy, low.zw);
        bool is_small = all(lessThanEqual(span, vec2(min(view.splat_limit, LONGEST))));
        if (!(is_in_range(a) && is_in_range(b) && is_small && all(lessThan(abs(pair), vec4(FARTHEST))))) return false;
        before = pair;
    }
    return true;
}

int area_of(ivec2 a, ivec2 b, ivec2 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

// A pixel's centre on an edge belongs to just one of the triangles that share it.
int bias_of(ivec2 edge) { return edge.y < 0 || (edge.y == 0 && edge.x > 0) ? 0 : 1; }

vec3 weights_of(ivec3 areas, vec3 nearness) { return vec3(areas) * nearness / dot(vec3(areas), nearness); }

void splat_triangle(uint first) {
    StripVertex a = prepass[first], b = prepass[first + 1u], c = prepass[first + 2u];
    ivec2 p = ivec2(round(on_screen(a.clip) * SUBPIXELS)), q = ivec2(round(on_screen(b.clip) * SUBPIXELS)),
          r = ivec2(round(on_screen(c.clip) * SUBPIXELS));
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
    vec3 nearness = 1.0 / vec3(a.clip.w, b.clip.w, c.clip.w);
    vec3 depths = vec3(a.clip.z, b.clip.z, c.clip.z) * nearness;
    depths = vec3(depth_of(depths.x), depth_of(depths.y), depth_of(depths.z)) / float(abs(area));
    mat3x2 uvs = mat3x2(a.uv, b.uv, c.uv);
    uint noise = hash(first ^ floatBitsToUint(a.clip.x));

    for (int y = 0; y < high.y - low.y; y++) {
        for (int x = 0; x < high.x - low.x; x++) {
            ivec3 areas = at_start + per_x * x + per_y * y;
            if (any(lessThan(areas, bias)) || is_hidden(low + ivec2(x, y), dot(vec3(areas), depths))) continue;
            vec3 weights = weights_of(areas, nearness);
            vec2 uv = uvs * weights;
            vec2 across = uvs * weights_of(areas + per_x, nearness) - uv,
                 up = uvs * weights_of(areas + per_y, nearness) - uv;
            vec4 color = shade_slanted(mat3x4(a.color, b.color, c.color) * weights, vec3(0.0), uv, across, up);
            float ahead = dot(mat3(a.position, b.position, c.position) * weights, view.forward);
            add_to_pixel(low + ivec2(x, y), color.rgb * fade_of(low + ivec2(x, y), ahead, c.fades), noise);
        }
    }
}

void main() {
    uint segments = prepass_chunk.corners / 2u - 1u;
    uint trail = gl_GlobalInvocationID.x / segments, segment = gl_GlobalInvocationID.x % segments;
    uint first = trail * prepass_chunk.corners;
    if (trail >= command[TRAILS_WORD] || prepass[first].clip == NOWHERE) return;
    if (!can_splat(first)) {
        if (segment == 0u) atomicMax(command[1], trail + 1u);
        return;
    }
    if (segment == 0u) prepass[first].is_splatted = true;
    for (uint triangle = 0u; triangle < 2u; triangle++) splat_triangle(first + 2u * segment + triangle);
}
