// Counts the living in each page. A job's position is the word of the readback that takes its count.
#define ONLY_READS
#include "storage/pages.glsl"
#include "storage/page_jobs.glsl"

STORAGE(BINDING_TOTALS, writeonly, uint, readback);

void main() {
    PageJob job;
    if (!find_job(job)) return;
    uint filled = READ(pages, job.page).filled;
    uint living = 0u;
    for (uint slot = 0u; slot < filled; slot++) living += uint(!is_dead(READ(slots, position_index(job.page, slot))));
    WRITE_FIRST(readback, job.position, living);
}
