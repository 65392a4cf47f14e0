// Enters the particles that children follow in a table, for follow.comp to look up.
// A page job's position stands for its instance, and is not 0. Its detail is the hash of its emitter.
#define ONLY_READS
#define ENTERS_PARENTS
#include "layout/children.glsl"
#include "storage/storage.glsl"
#include "storage/page_jobs.glsl"
#include "simulate/children/following.glsl"
#include "backend/parents.glsl"

void main() {
    PageJob job;
    if (!find_job(job)) return;
    Page page = READ(pages, job.page);
    Row row = open_row(job.row);
    for (uint slot = FIRST_SLOT; slot < page.filled; slot += PAGE_THREADS) {
        uvec4 place = place_at(job.page, slot);
        Particle p = load_particle(job.page, slot, place, page, row);
        if (is_dead(place) && (COLUMN(DEATH_STAMP) != death_stamp(row, p.id) || !is_finite(p.position))) continue;
        FollowedParent entry = FollowedParent(page.origin, job.detail - uint(is_dead(place)), p.position, p.id,
                                              job.position, uint[](0u, 0u, 0u));
        if (p.local) {
            CoordinateFrame own = own_frame(row);
            entry.position = basis_of(own.axes) * (p.position + vec3(page.origin)) + shift_of(own.axes);
            entry.origin = own.origin;
        }
        enter_parent(entry);
    }
}
