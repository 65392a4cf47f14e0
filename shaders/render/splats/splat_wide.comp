// Splats wide sprites. A warp of threads shares each, so that their atomics fall side by side in memory. work: where
// the list of flagged pages starts.
#include "render/splats/splatting.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_LISTS) restrict readonly buffer Lists { uint lists[]; };

void splat_as_warp(Sprite s, uint noise) {
    ivec4 pixels = pixels_of(s);
    ivec2 size = pixels.zw - pixels.xy;
    for (int i = int(gl_LocalInvocationID.x % WARP_THREADS); i < size.x * size.y; i += int(WARP_THREADS)) {
        int y = int((float(i) + 0.5) / float(size.x));
        splat_pixel(s, pixels.xy + ivec2(i - y * size.x, y), noise);
    }
}

// A group's x picks its slots in a page, and its y the pages.
void main() {
    uint slot = gl_WorkGroupID.x * WARPS + gl_LocalInvocationID.x / WARP_THREADS;
    uint count = lists[LIST_COMMAND(PASS_WIDE) + 3u];
    for (uint entry = gl_WorkGroupID.y; entry < count; entry += gl_NumWorkGroups.y) {
        uint index = lists[work.x + entry];
        Source source = open_page(index);
        Row row = rows[source.page.row];
        Sprite s;
        if (slot >= source.page.filled || !load_sprite(source, slot, row, place_page(source.page, row), s)) continue;
        if (span_of(s) > NARROW_PIXELS && span_of(s) <= view.splat_limit) splat_as_warp(s, noise_of(index, slot, row));
    }
}
