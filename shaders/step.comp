// Moves the living through one step, and marks those whose lives end in it. work: pages.
#include "library/storage.glsl"
#include "library/motion.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_COUNTS) restrict buffer Counts { uint counts[]; };

void main() {
    uint index = gl_GlobalInvocationID.x / PAGE_THREADS;
    if (index >= work.x) return;
    Page page = pages[index];
    Row row = rows[page.row];
    if (row.head.dt == 0.0) return;
    mat3 to_local = to_local_axes(row);

    uint deaths = 0u;
    for (uint slot = gl_GlobalInvocationID.x % PAGE_THREADS; slot < page.filled; slot += PAGE_THREADS) {
        uvec4 place = slots[place_index(index, slot)];
        uvec4 motion = slots[motion_index(index, slot)];
        Particle p = load_particle(index, slot, place, motion, page, row);
        move(p, row, to_local, row.head.dt);
        if (outlived(p) && !is_dead(place)) {
            place.w = floatBitsToUint(DEAD);
            deaths++;
        }
        slots[place_index(index, slot)] = uvec4(floatBitsToUint(p.position), place.w);
#ifdef SOFTWARE
        // A software driver pays for each word, and a GPU can store all four as one.
        slots[motion_index(index, slot)].xyz = floatBitsToUint(p.velocity);
#else
        slots[motion_index(index, slot)] = uvec4(floatBitsToUint(p.velocity), motion.w);
#endif
    }
    if (deaths > 0u) atomicAdd(counts[page.row], 0u - deaths);
}
