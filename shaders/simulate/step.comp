// Moves the living through one step, and marks those whose lives end in it. work: pages.
// With SPLITS_STEP, it leaves the moving to world_physics.comp.
#include "simulate/stepping.glsl"
#ifdef SPLITS_STEP
#include "simulate/split_step.glsl"
#endif

layout(local_size_x = GROUP_THREADS) in;

void main() {
    uint index = gl_GlobalInvocationID.x / PAGE_THREADS;
    if (index >= work.x) return;
    Page page = pages[index];
    Row row = rows[page.row];
    if (row.head.dt == 0.0) {
#ifdef SPLITS_STEP
        for (uint slot = gl_GlobalInvocationID.x % PAGE_THREADS; slot < page.filled; slot += PAGE_THREADS)
            split_motions[index * PAGE_SLOTS + slot].step = 0.0;
#endif
        return;
    }
    PageFrame page_frame = page_frame_of(page.origin, row);

    uint deaths = 0u;
    for (uint slot = gl_GlobalInvocationID.x % PAGE_THREADS; slot < page.filled; slot += PAGE_THREADS) {
        uvec4 place = slots[position_index(index, slot)];
        Particle p = load_particle(index, slot, place, slots[motion_index(index, slot)], page, row);
#if defined(HAS_UPDATE) || defined(BIRTHS_FIRST)
        if (is_dead(place)) continue;
#endif
        float dt = step_of(p, place, row);
        run_update(p, row, vec3(page.origin), dt);
#ifdef SPLITS_STEP
        Forces f = forces_on(p, row, page_frame, dt);
        vec3 own = acceleration_of(f);
        split_motions[index * PAGE_SLOTS + slot] =
            SplitMotion(float[](own.x, own.y, own.z), f.drag, f.mass, radius_of(p, row),
                        p.age - dt < STICK_GRACE_TIME ? dt : -dt, row.head.dt);
#else
        move(p, row, page_frame, dt);
#endif
        deaths += store_stepped(p, index, slot, place);
    }
    if (deaths > 0u) atomicAdd(counts[page.row], 0u - deaths);
}
