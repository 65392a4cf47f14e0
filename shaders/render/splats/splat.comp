// Splats a specialised emitter's narrow sprites straight from its slab, and marks the pages that hold wider ones.
// work: pages in use, pages in the lists, the first page.
#include "render/sprites/sprite.glsl"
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
    Source source = open_page(work.z + index);
    Page page = source.page;
    Row row = open_row(source.row);
    Placement placement = place_page(page, row);
    if (row.head.scale == 0.0) return;

    ivec4 touched = ivec4(0);
    bool has_wide = false;
    bool has_quads = false;
    for (uint slot = gl_GlobalInvocationID.x % PAGE_THREADS; slot < page.filled; slot += PAGE_THREADS) {
        Particle p;
        Sprite s;
        if (!load_sprite(source, slot, row, placement, p, s)) continue;
        if (span_of(s) > view.splat_limit) {
            has_quads = true;
            continue;
        }
        ivec4 pixels = pixels_of(s);
        touched = max(touched, bounds_of(pixels));
        if (span_of(s) > NARROW_PIXELS) {
            has_wide = true;
            continue;
        }
        splat_alone(s, pixels, noise_of(p.key, row.head.fraction));
    }
    widen_bounds(touched);
    if (has_wide) flag(PASS_WIDE, index);
    if (has_quads) flag(PASS_QUADS, index);
}
