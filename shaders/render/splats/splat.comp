// Splats narrow sprites, and marks the pages that hold wider ones. work: pages in use, pages in the lists.
#include "render/splats/splatting.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_LISTS) restrict buffer Lists { uint lists[]; };

// There are no lists where no sprite can be wide.
void flag(uint pass, uint index) {
    if (work.y != 0u) atomicOr(lists[LIST_FLAGS(pass, work.y) + index / 32u], 1u << (index % 32u));
}

void main() {
    uint index = gl_GlobalInvocationID.x / PAGE_THREADS;
    if (index >= work.x) return;
    Source source = open_page(index);
    Page page = source.page;
    Row row = rows[page.row];
    Placement placement = place_page(page, row);
    if (placement.fade == 0.0) return;

    ivec4 touched = ivec4(0);
    bool has_wide = false;
    bool has_quads = false;
    for (uint slot = gl_GlobalInvocationID.x % PAGE_THREADS; slot < page.filled; slot += PAGE_THREADS) {
        Sprite s;
        if (!load_sprite(source, slot, row, placement, s)) continue;
        if (span_of(s) > view.splat_limit) {
            has_quads = true;
            continue;
        }
        ivec4 pixels = pixels_of(s);
        touched = max(touched, ivec4(ivec2(view.size) - pixels.xy, pixels.zw));
        if (span_of(s) > NARROW_PIXELS) {
            has_wide = true;
            continue;
        }
        uint noise = noise_of(index, slot, row);
        if (any(greaterThanEqual(pixels.xy, pixels.zw))) continue;
        // One loop that tests at its end: a software driver runs a loop's body once more than a test at its start asks.
        ivec2 pixel = pixels.xy;
        do {
            splat_pixel(s, pixel, noise);
            pixel = pixel.x + 1 < pixels.z ? ivec2(pixel.x + 1, pixel.y) : ivec2(pixels.x, pixel.y + 1);
        } while (pixel.y < pixels.w);
    }
    widen_bounds(touched);
    if (has_wide) flag(PASS_WIDE, index);
    if (has_quads) flag(PASS_QUADS, index);
}
