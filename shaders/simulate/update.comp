// Runs an emitter's `update`, before a shared kernel moves its particles. It leaves the start of each one's passage.
#define BINDING_PASSAGES BINDING_TOTALS
#include "simulate/stepping.glsl"
#include "storage/counts.glsl"
#include "backend/passages.glsl"
#include <update>

void main() {
    PageJob job;
    if (!find_job(job)) return;
    Page page = READ(pages, job.page);
    Row row = open_row(job.row);
    uint slot = first_slot_of(job) + FIRST_SLOT;
    if (slot >= page.filled) return;
    BEGIN_SLOTS {
        uvec4 place = place_at(job.page, slot);
        if (is_dead(place)) SKIP_SLOT;
        Particle p = load_particle(job.page, slot, place, page, row);
        Passage s = begin_passage(p, place, row);
        run_update(p, row, vec3(page.origin), s.dt);
        report_fault(row.head.counters, p.fault);
        store_updated_columns(p);
        store_motion(p, job.page, slot, stamp(uintBitsToFloat(place.w & ~UNMOVED) - p.skipped, 0u));

        s.moments |= p.killed ? ON_DEATH : 0u;
        leave_passage_start(job, slot, s);
    }
    END_SLOTS(slot, page.filled);
}
