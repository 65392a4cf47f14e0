// Finds the box of each quad, and of each chunk. work: the last run's command, and where the order starts.
#include "render/tiles/boxes.glsl"
#include "library/repeat.glsl"

shared uint sides[4];

// A quad that crosses the eye's plane may be anywhere.
vec4 box_around(mat4 corners) {
    vec4 w = transpose(corners)[3];
    if (any(lessThanEqual(w, vec4(0.0)))) return any(greaterThan(w, vec4(0.0))) ? vec4(0.0, 0.0, view.size) : vec4(0.0);
    vec2 a = on_screen(corners[0]), b = on_screen(corners[1]), c = on_screen(corners[2]), d = on_screen(corners[3]);
    return vec4(min(min(a, b), min(c, d)), max(max(a, b), max(c, d)));
}

vec4 box_of(uint address) {
    Sprite s = staged_sprite(address);
    mat4 corners;
    if (is_styled(s.material.style, IS_STRIP)) {
        REPEAT_4(i, corners[i] = strip_corner(address, i));
    } else {
        REPEAT_4(i, corners[i] = clip_at(s, corner_uv(s, i)));
    }
    return box_around(corners);
}

void main() {
    uint quad = gl_GlobalInvocationID.x, thread = gl_LocalInvocationID.x, end = order[work.x + RUN_END];
    if (thread < 4u) sides[thread] = thread < 2u ? ~0u : 0u;
    barrier();
    if (quad < end) {
        // The pixels whose centres are in it.
        uvec4 box =
            uvec4(clamp(floor(box_of(order[work.y + quad]) + vec4(0.49, 0.49, 0.51, 0.51)), vec4(0.0), view.size.xyxy));
        bool is_empty = any(greaterThanEqual(box.xy, box.zw));
        boxes[box_index(quad)] = is_empty ? uvec2(0u) : pack_box(box);
        if (!is_empty) {
            REPEAT_2(i, atomicMin(sides[i], box[i]));
            REPEAT_2(i, atomicMax(sides[2u + i], box[2u + i]));
        }
    }
    barrier();
    if (thread == 0u && quad < end)
        boxes[chunk_box_index(gl_WorkGroupID.x)] =
            sides[2] == 0u ? uvec2(0u) : pack_box(uvec4(sides[0], sides[1], sides[2], sides[3]));
}
