// Moves the living through one step, and marks those whose lives end in it. work: pages.
// With HANDS_OVER, it leaves the moving to world_physics.comp.
#include "simulate/stepping.glsl"
#ifdef HANDS_OVER
#include "simulate/split_step.glsl"
#endif

layout(local_size_x = GROUP_THREADS) in;

void main() {
    uint index = gl_GlobalInvocationID.x / PAGE_THREADS;
    if (index >= work.x) return;
    Page page = pages[index];
    Row row = rows[page.row];
    if (row.head.dt == 0.0) {
#ifdef HANDS_OVER
        for (uint slot = gl_GlobalInvocationID.x % PAGE_THREADS; slot < page.filled; slot += PAGE_THREADS)
            handovers[index * PAGE_SLOTS + slot].step = 0.0;
#endif
        return;
    }
    Site site = site_of(page.origin, row);

    uint deaths = 0u;
    for (uint slot = gl_GlobalInvocationID.x % PAGE_THREADS; slot < page.filled; slot += PAGE_THREADS) {
        uvec4 place = slots[place_index(index, slot)];
        Particle p = load_particle(index, slot, place, slots[motion_index(index, slot)], page, row);
#if defined(HAS_UPDATE) || defined(DEFERS)
        if (is_dead(place)) continue;
#endif
        float dt = step_of(p, place, row);
        run_update(p, row, vec3(page.origin), dt);
#ifdef HANDS_OVER
        Forces f = forces_on(p, row, site, dt);
        vec3 own = acceleration_of(f);
        handovers[index * PAGE_SLOTS + slot] = Handover(float[](own.x, own.y, own.z), f.drag, f.mass, radius_of(p, row),
                                                        p.age - dt < YOUTH ? dt : -dt, row.head.dt);
#else
        move(p, row, site, dt);
#endif
        deaths += store_stepped(p, index, slot, place);
    }
    if (deaths > 0u) atomicAdd(counts[page.row], 0u - deaths);
}
