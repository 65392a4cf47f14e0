// Moves children as far as their parents have moved. One pass enters the parents in a hash table, and the next looks
// them up. The order of the atomics decides only where an entry lies, so runs repeat.
// A page job's position stands for its instance, and is not 0. Its detail is the hash of its emitter.
// work.z: the table's entries, above a bit that says whether this is the second pass.
#include "storage/storage.glsl"
#include "storage/page_jobs.glsl"
#include "simulate/children/following.glsl"

// First comes each entry's instance, which is 0 while it is free. Then each has its emitter, its id, and its place in
// the world as whole metres and the rest. An emitter's hash is odd, and the entry of a parent that has just died has
// that less 1.
layout(std430, binding = BINDING_LISTS) restrict buffer Parents { uint parents[]; };
const uint ENTRY_WORDS = 8u;

uint entry_count() { return work.z >> 1; }
uint words_of(uint entry) { return entry_count() + entry * ENTRY_WORDS; }
uint first_entry(uint instance, uint emitter_hash, uint id) {
    return particle_key(hash(instance) ^ emitter_hash, id) % entry_count();
}

void enter_parent(Particle p, PageJob job, Page page, Row row, bool has_died) {
    ivec3 origin = page.origin;
    if (p.local) {
        CoordinateFrame own = own_frame(row);
        p.position = basis_of(own.axes) * (p.position + vec3(origin)) + shift_of(own.axes);
        origin = own.origin;
    }
    uint entry = first_entry(job.position, job.detail, p.id);
    while (atomicCompSwap(parents[entry], 0u, job.position) != 0u) entry = (entry + 1u) % entry_count();
    uint at = words_of(entry);
    parents[at] = job.detail - uint(has_died);
    parents[at + 1u] = p.id;
    REPEAT_3(axis, parents[at + 2u + axis] = uint(origin[axis]));
    REPEAT_3(axis, parents[at + 5u + axis] = floatBitsToUint(p.position[axis]));
}

// Gives the first word of its entry, or 0 if it has none.
uint find_parent(uint instance, uint emitter_hash, uint id) {
    for (uint entry = first_entry(instance, emitter_hash, id); parents[entry] != 0u;
         entry = (entry + 1u) % entry_count()) {
        uint at = words_of(entry);
        if (parents[entry] == instance && (parents[at] | 1u) == emitter_hash && parents[at + 1u] == id) return at;
    }
    return 0u;
}

void leave_parent(Particle p) {
    COLUMN(FOLLOWED_EMITTER) = 0u;
    REPEAT_3(axis, COLUMN(FOLLOWED_VELOCITY + axis) = 0u);
}

void follow_parent(Particle p, PageJob job, Row row, uint slot) {
    uint at = find_parent(job.position, COLUMN(FOLLOWED_EMITTER), COLUMN(FOLLOWED_ID));
    if (at == 0u) {
        leave_parent(p);
        return;
    }
    ivec3 origin;
    vec3 position;
    REPEAT_3(axis, origin[axis] = int(parents[at + 2u + axis]));
    REPEAT_3(axis, position[axis] = uintBitsToFloat(parents[at + 5u + axis]));
    if (p.local) {
        CoordinateFrame own = own_frame(row);
        position = inverse_of(basis_of(own.axes)) * (position - shift_of(own.axes) + vec3(origin - own.origin));
        origin = ivec3(0);
    }
    vec3 way;
    REPEAT_3(axis, way[axis] = float(origin[axis] - int(COLUMN(FOLLOWED_ORIGIN + axis))) +
                               (position[axis] - uintBitsToFloat(COLUMN(FOLLOWED_POSITION + axis))));
    // Far from its page's origin, rounding takes a part of the way. That is left for the next step.
    precise vec3 moved = p.position + way, seen = position - (way - (moved - p.position));
    REPEAT_3(axis, COLUMN(FOLLOWED_ORIGIN + axis) = uint(origin[axis]));
    REPEAT_3(axis, COLUMN(FOLLOWED_POSITION + axis) = floatBitsToUint(seen[axis]));
    slots[position_index(job.page, slot)].xyz = floatBitsToUint(moved);
    if (p.age > row.head.dt && row.head.dt > 0.0) {
        REPEAT_3(axis, COLUMN(FOLLOWED_VELOCITY + axis) = floatBitsToUint(way[axis] / row.head.dt));
    }
    if (parents[at] % 2u == 0u) leave_parent(p);
}

void main() {
    PageJob job;
    if (!find_job(job)) return;
    Page page = pages[job.page];
    Row row = open_row(job.row);
    for (uint slot = FIRST_SLOT; slot < page.filled; slot += PAGE_THREADS) {
        uvec4 place = slots[position_index(job.page, slot)];
        Particle p = load_particle(job.page, slot, place, slots[motion_index(job.page, slot)], page, row);
        if ((work.z & 1u) != 0u) {
            if (!is_dead(place) && COLUMN(FOLLOWED_EMITTER) != 0u) follow_parent(p, job, row, slot);
        } else if (!is_dead(place) || (COLUMN(DEATH_STAMP) == death_stamp(row, p.id) && is_finite(p.position))) {
            enter_parent(p, job, page, row, is_dead(place));
        }
    }
}
