// Compacts a few pages into the first of them, keeping birth order. Each slot of that page has a thread, which finds
// the particle that is to fill it. work: jobs, and columns.
#include "layout/emit_data.glsl"
#include "storage/pages.glsl"
#include "backends/fragment/slots.glsl"

STORAGE(BINDING_JOBS, readonly, MergeJob, jobs);

// Finds the living particle that has this many before it. NVIDIA's driver (seen in 580) misses some
// if these loops are left early.
bool find_living(MergeJob job, uint earlier, out uint source, out uint slot) {
    uint living = 0u;
    source = slot = 0u;
    for (uint i = 0u; i < job.count; i++) {
        uint page = job.pages[i], filled = READ(pages, page).filled;
        for (uint each = 0u; each < filled; each++) {
            bool lives = !is_dead(READ(slots, position_index(page, each)));
            if (lives && living == earlier) {
                source = page;
                slot = each;
            }
            living += uint(lives);
        }
    }
    return living > earlier;
}

void main() {
    if (THREAD / PAGE_SLOTS >= work.x) return;
    MergeJob job = READ(jobs, THREAD / PAGE_SLOTS);
    uint target = job.pages[0], own = THREAD % PAGE_SLOTS, source, slot;
    Page page = READ(pages, target);
    bool holds_looks = (page.flags & PAGE_HAS_LOOKS) != 0u && own >= LOOKS_SLOTS;
    uvec4 place = uvec4(uvec3(0u), floatBitsToUint(DEAD)), motion = uvec4(0u);
    if (find_living(job, holds_looks ? own - LOOKS_SLOTS : own, source, slot)) {
        motion = READ(slots, holds_looks ? looks_index(source, slot) : motion_index(source, slot));
        if (!holds_looks)
            place =
                merged_place(READ(slots, position_index(source, slot)), READ(pages, source), page.origin, job.epoch);
        open_slot(source, slot, work.y);
        output_header.z |= WROTE_FIRST;
    }
    write_slot(target, own, place, motion);
}
