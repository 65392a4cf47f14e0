// Compacts a few pages into the first of them, keeping birth order. No thread writes past the slot that it reads.
// A first pass moves the columns, with a thread for each column of each job. A second moves the slots, which say who is
// alive, with a thread for each job. work: jobs, columns, and whether this is the first pass.
#include "layout/emit_data.glsl"
#include "storage/pages.glsl"

layout(local_size_x = GROUP_THREADS) in;
STORAGE(BINDING_JOBS, readonly, MergeJob, jobs);

void main() {
    bool moves_columns = work.z != 0u;
    uint threads = moves_columns ? work.y : 1u;
    uint number = THREAD / threads, column = THREAD % threads;
    if (number >= work.x) return;
    uint target = READ(jobs, number).pages[0];
    uint written = 0u;

    for (uint i = 0u; i < READ(jobs, number).count; i++) {
        uint source = READ(jobs, number).pages[i];
        Page page = READ(pages, source);
        ivec3 origin = READ(pages, target).origin;
        for (uint slot = 0u; slot < page.filled; slot++) {
            uvec4 place = READ(slots, position_index(source, slot));
            if (is_dead(place)) continue;
            if (moves_columns) {
                columns[column_index(target, written, column, work.y)] =
                    columns[column_index(source, slot, column, work.y)];
            } else {
                slots[position_index(target, written)] = merged_place(place, page, origin, READ(jobs, number).epoch);
                slots[motion_index(target, written)] = READ(slots, motion_index(source, slot));
                if ((page.flags & PAGE_HAS_LOOKS) != 0u)
                    slots[looks_index(target, written)] = READ(slots, looks_index(source, slot));
            }
            written++;
        }
    }
    if (moves_columns) return;
    // Some have died since the occupancy count that sized this job.
    for (; written < READ(jobs, number).filled; written++)
        slots[position_index(target, written)].w = floatBitsToUint(DEAD);
}
