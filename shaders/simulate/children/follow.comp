// Moves children as far as their parents have moved, by the table that enter_parents.comp has filled.
// A page job's position stands for its instance, and is not 0.
#include "layout/children.glsl"
#include "storage/storage.glsl"
#include "storage/page_jobs.glsl"
#include "library/precise.glsl"
#include "simulate/children/following.glsl"
#include "backend/parents.glsl"

void leave_parent(Particle p) {
    SET_COLUMN(FOLLOWED_EMITTER, 0u);
    REPEAT_3(axis, SET_COLUMN(FOLLOWED_VELOCITY + axis, 0u));
}

void follow_parent(Particle p, PageJob job, Row row, uint slot, uint birth) {
    FollowedParent entry;
    if (!find_parent(job.position, COLUMN(FOLLOWED_EMITTER), COLUMN(FOLLOWED_ID), entry)) {
        leave_parent(p);
        return;
    }
    ivec3 origin = entry.origin;
    vec3 position = entry.position;
    if (p.local) {
        CoordinateFrame own = own_frame(row);
        position = inverse_of(basis_of(own.axes)) * (position - shift_of(own.axes) + vec3(origin - own.origin));
        origin = ivec3(0);
    }
    vec3 way;
    REPEAT_3(axis, way[axis] = float(origin[axis] - int(COLUMN(FOLLOWED_ORIGIN + axis))) +
                               (position[axis] - uintBitsToFloat(COLUMN(FOLLOWED_POSITION + axis))));
    // Far from its page's origin, rounding takes a part of the way. That is left for the next step.
    precise vec3 moved = rounded(p.position + way), seen = position - rounded(way - rounded(moved - p.position));
    REPEAT_3(axis, SET_COLUMN(FOLLOWED_ORIGIN + axis, uint(origin[axis])));
    REPEAT_3(axis, SET_COLUMN(FOLLOWED_POSITION + axis, floatBitsToUint(seen[axis])));
    rewrite_slot(job.page, slot, uvec4(floatBitsToUint(moved), birth), uvec4(floatBitsToUint(p.velocity), p.id));
    if (p.age > row.head.dt && row.head.dt > 0.0) {
        REPEAT_3(axis, SET_COLUMN(FOLLOWED_VELOCITY + axis, floatBitsToUint(way[axis] / row.head.dt)));
    }
    if (entry.emitter_hash % 2u == 0u) leave_parent(p);
}

void main() {
    PageJob job;
    if (!find_job(job)) return;
    Page page = READ(pages, job.page);
    Row row = open_row(job.row);
    for (uint slot = FIRST_SLOT; slot < page.filled; slot += PAGE_THREADS) {
        uvec4 place = place_at(job.page, slot);
        Particle p = load_particle(job.page, slot, place, page, row);
        if (!is_dead(place) && COLUMN(FOLLOWED_EMITTER) != 0u) follow_parent(p, job, row, slot, place.w);
    }
}
