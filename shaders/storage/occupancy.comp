// Counts the living in each page. A job's position is the word of the readback that takes its count.
#define ONLY_READS
#include "storage/pages.glsl"
#include "storage/page_jobs.glsl"

layout(std430, binding = BINDING_TOTALS) restrict writeonly buffer Readback { uint readback[]; };

void main() {
    PageJob job;
    if (!find_job(job)) return;
    uint filled = pages[job.page].filled;
    uint living = 0u;
    for (uint slot = 0u; slot < filled; slot++) living += uint(!is_dead(slots[position_index(job.page, slot)]));
    readback[job.position] = living;
}
