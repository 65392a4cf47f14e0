// Collisions with the depth buffer of the world's last draw. Each pixel stands for a plane, fitted to its neighbours,
// so a flat floor is flat between pixels too. Points are relative to that draw's eye, except in `depth_sweep`.
#ifndef DEPTH_GLSL
#define DEPTH_GLSL
#include "layout/depth.glsl"

layout(std140, binding = UNIFORM_DEPTH) uniform DepthBlock { DepthView depth_view; };
layout(binding = UNIT_DEPTH_COPY) uniform sampler2D depth_copy;

const float DEPTH_SAMPLES = 16.0;
const float DEPTH_SAMPLE_PIXELS = 2.0;
const float DEPTH_HALVINGS = 6.0;
const int DEPTH_BASELINE_PIXELS = 16;

// In metres. A resting particle is behind its floor by rounding, whatever the thickness.
const float DEPTH_LEAST_THICKNESS = 0.01;

// Off screen is as empty as the far plane.
float depth_nearness(ivec2 pixel) {
    ivec2 inside = clamp(pixel, ivec2(0), ivec2(depth_view.size) - 1);
    float nearness = abs(depth_view.far_depth - texelFetch(depth_copy, inside, 0).r);
    return inside == pixel ? nearness : 0.0;
}

// The change in nearness for each pixel along an axis. It is taken from the side that runs straighter, which is the
// one with no silhouette, and over a long baseline where the surface is flat, since far depths are coarse.
float depth_slope(ivec2 pixel, ivec2 axis, float here) {
    float slope = 0.0, least_bend = ENDLESS;
    int chosen = 1;
    for (int side = -1; side <= 1; side += 2) {
        float next = depth_nearness(pixel + side * axis);
        float bend = abs((depth_nearness(pixel + 2 * side * axis) - next) - (next - here));
        if (next > 0.0 && bend < least_bend) {
            slope = (next - here) * float(side);
            least_bend = bend;
            chosen = side;
        }
    }
    int baseline = chosen * DEPTH_BASELINE_PIXELS;
    float long_slope = (depth_nearness(pixel + baseline * axis) - here) / float(baseline);
    return abs(long_slope - slope) <= depth_view.noise ? long_slope : slope;
}

// The surface at a place on the screen, as a unit normal that faces the eye and an offset. False where there is none.
bool depth_plane(vec2 place, out vec4 plane) {
    ivec2 pixel = ivec2(clamp(place, vec2(0.0), depth_view.size - 0.5));
    float here = depth_nearness(pixel);
    plane = vec4(0.0);
    if (!(here > 0.0)) return false;
    vec2 slope = vec2(depth_slope(pixel, ivec2(1, 0), here), depth_slope(pixel, ivec2(0, 1), here));
    plane = vec4(-slope, 1.0, dot(slope, vec2(pixel) + 0.5) - here) * depth_view.to_screen;
    plane /= length(plane.xyz);
    return true;
}

vec4 depth_project(vec3 point) { return depth_view.to_screen * vec4(point, 1.0); }

// The part of a projected line that the camera sees, as fractions of it. There is none if x > y.
vec2 depth_visible_span(vec4 from, vec4 to) {
    vec3 extent = vec3(depth_view.size, 1.0);
    vec3 starts[2] = vec3[](from.xyz, extent * from.w - from.xyz);
    vec3 ends[2] = vec3[](to.xyz, extent * to.w - to.xyz);
    vec2 span = vec2(0.0, 1.0);
    for (int face = 0; face < 6; face++) {
        float start = starts[face / 3][face % 3], end = ends[face / 3][face % 3];
        if (start < 0.0) span.x = max(span.x, end < 0.0 ? 2.0 : start / (start - end));
        if (start >= 0.0 && end < 0.0) span.y = min(span.y, start / (start - end));
    }
    return span;
}

// Whether a particle that touches or is behind a pixel's plane has met the surface that the plane stands for.
bool depth_is_contact(vec3 center, vec4 plane, float radius, float thickness) {
    float height = dot(plane, vec4(center, 1.0));
    if (height <= 0.0) {
        vec3 sight = depth_view.perspective != 0u ? center : transpose(depth_view.to_screen)[2].xyz;
        return -height <= max(thickness, DEPTH_LEAST_THICKNESS) * abs(dot(plane.xyz, normalize(sight)));
    }
    // The plane may end short of the point of contact, as a table's top does. If it does not, it hides what is under.
    vec4 above = depth_project(center), under = depth_project(center - plane.xyz * (height + radius));
    if (under.w <= 0.0) return true;
    vec3 seen = under.xyz / under.w;
    bool on_screen = clamp(seen.xy, vec2(0.0), depth_view.size) == seen.xy;
    return !on_screen || distance(seen.xy, above.xy / above.w) < 2.0 * DEPTH_SAMPLE_PIXELS ||
           depth_nearness(ivec2(seen.xy)) >= seen.z;
}

// Whether a particle that goes from `from` to `to`, both relative to `origin`, meets the surface; if so, at what
// fraction of the way, and the normal there. One that starts no more than `thickness` behind the surface, along the
// line of sight, meets it at 0, unless it is on its way out.
bool depth_sweep(ivec3 origin, vec3 from, vec3 to, float radius, float thickness, out float along, out vec3 normal) {
    along = 1.0;
    normal = vec3(0.0, 1.0, 0.0);
    if (depth_view.size.x == 0.0) return false;
    vec3 start = from + (vec3(origin - depth_view.eye_origin) - depth_view.eye_fraction), way = to - from;
    vec2 span = depth_visible_span(depth_project(start), depth_project(start + way));
    if (!(span.x <= span.y)) return false;

    vec4 first = depth_project(start + way * span.x), last = depth_project(start + way * span.y);
    float pixels = distance(first.xy / first.w, last.xy / last.w);
    float samples = clamp(ceil(pixels / DEPTH_SAMPLE_PIXELS), 1.0, DEPTH_SAMPLES);
    int halvings = int(min(ceil(log2(max(2.0 * pixels / samples, 1.0))), DEPTH_HALVINGS));

    float low = span.x;
    bool was_clear = true;
    for (int i = 1; i <= int(samples); i++) {
        // Samples are evenly spaced on the screen.
        float across = float(i) / samples;
        float end = mix(span.x, span.y, across * first.w / mix(last.w, first.w, across));
        float high = end;
        vec4 plane = vec4(0.0);
        bool clear = true;
        for (int halving = 0; halving <= (was_clear ? halvings : 0); halving++) {
            float probe = halving == 0 ? end : (low + high) / 2.0;
            vec4 point = vec4(start + way * probe, 1.0), seen = depth_project(point.xyz), found;
            if (depth_plane(seen.xy / seen.w, found) && dot(found, point) < radius) {
                high = probe;
                plane = found;
                clear = false;
            } else {
                low = probe;
            }
            if (clear) break;
        }
        float approach = -dot(plane.xyz, way);
        if (approach > 0.0) {
            float crossing = clamp((dot(plane, vec4(start, 1.0)) - radius) / approach, low, high);
            if (depth_is_contact(start + way * crossing, plane, radius, thickness)) {
                along = crossing;
                normal = plane.xyz;
                return true;
            }
        }
        low = end;
        was_clear = clear;
    }
    return false;
}
#endif
