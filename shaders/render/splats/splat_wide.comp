// Splats the wide sprites of the pages that splat.comp has marked. work: where their list starts, and in z, the first
// of the pages that it covers.
#include "render/sprites/sprite.glsl"
#include "render/splats/splatting.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_LISTS) restrict readonly buffer Lists { uint lists[]; };

// A group's x picks its slots in a page, and its y the pages.
void main() {
    uint slot = gl_WorkGroupID.x * WARPS + gl_LocalInvocationID.x / WARP_THREADS;
    uint count = lists[LIST_COMMAND(PASS_WIDE) + 3u];
    for (uint entry = gl_WorkGroupID.y; entry < count; entry += gl_NumWorkGroups.y) {
        uint index = lists[work.x + entry];
        Source source = open_page(work.z + index);
        Row row = open_row(source.row);
        Particle p;
        Sprite s;
        if (slot >= source.page.filled || !load_sprite(source, slot, row, place_page(source.page, row), p, s)) continue;
        if (span_of(s) > NARROW_PIXELS && span_of(s) <= view.splat_limit)
            splat_as_warp(s, pixels_of(s), noise_of(p.key, row.head.fraction));
    }
}
