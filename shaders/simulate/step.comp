// Moves the living through one step, and marks those whose lives end in it. For a particle that may fire an action, it
// leaves a passage and a mark for trigger.comp. A specialised kernel runs `update` too.
// work.z: whether the jobs are birth jobs, whose newborn it is to take through the rest of the step.
#define STEPS
#define COVERS_SLABS
#define BINDING_PASSAGES BINDING_TOTALS
#include "simulate/stepping.glsl"
#include "simulate/motion.glsl"
#include "simulate/children/following.glsl"
#include "storage/counts.glsl"
#include "backend/passages.glsl"
#include <update>

// A particle that fires goes only as far as its life does, so that its children start from the same place at any frame
// rate. This gives whether that life ends.
bool cut_to_life(inout Particle p, inout Passage s) {
    s.ago = p.killed ? s.dt : clamp(p.age - p.birth_values[BIRTH_VALUE_LIFETIME], 0.0, s.dt);
    s.dt -= s.ago;
    bool ends = p.killed || outlived(p);
    p.age -= s.ago;
    s.age = max(p.age - s.dt, 0.0);
    s.updated_position = p.position;
    s.updated_velocity = p.velocity;
    p.killed = false;
    wrap_shift = vec3(0.0);
    return ends;
}

void end_passage(inout Particle p, inout Passage s, bool ends) {
    s.ends_in_hit = uint(p.killed && p.struck);
    if (p.killed && p.struck) {
        s.dt -= p.hit.ago;
        s.ago += p.hit.ago;
        p.age -= p.hit.ago;
        p.hit.ago = 0.0;
    }
    p.killed = p.killed || ends;
    s.end_age = p.age;
    s.wrap_shift = wrap_shift;
    s.hit_position = p.hit.position;
    s.hit_normal = p.hit.normal;
    s.hit_velocity = p.hit.velocity;
    s.hit_ago = p.hit.ago;
    s.moments |= (p.struck ? ON_COLLIDE : 0u) | (p.killed ? ON_DEATH : 0u);
}

// Gives the particle's birth time, as `update` leaves it.
uint apply_update(inout Particle p, inout Passage s, uvec4 place, Page page, Row row, uint passage) {
    uint birth = place.w & ~UNMOVED;
    if (!has(HAS_UPDATE)) return birth;
#ifdef SPECIALISED
    run_update(p, row, vec3(page.origin), s.dt);
    report_fault(row.head.counters, p.fault);
    store_updated_columns(p);
    return stamp(uintBitsToFloat(birth) - p.skipped, 0u);
#else
    Passage begun = READ(passages, passage);
    s.position = begun.position;
    s.velocity = begun.velocity;
    s.dt = begun.dt;
    s.moments = begun.moments & ~ON_DEATH;
    p.killed = (begun.moments & ON_DEATH) != 0u;
    return birth;
#endif
}

// The slots of one page that a job moves. Newborn have lived for a part of the step that falls from each to the next.
struct Span {
    uint first, end;
    float age, interval;
};

bool is_for_newborn() {
#if defined(SPECIALISED) || defined(WITH_COLLIDERS)
    return false;
#else
    return work.z != 0u;
#endif
}

// A birth job takes the room of two page jobs.
bool find_newborn(out PageJob job, out Span span) {
    uint number = THREAD / PAGE_THREADS;
    if (number >= work.x) return false;
    PageJob head = READ(page_jobs, 2u * (work.y + number)), tail = READ(page_jobs, 2u * (work.y + number) + 1u);
    uint first = head.page >> JOB_COUNT_BITS, count = head.page % (1u << JOB_COUNT_BITS);
    job = PageJob(first / PAGE_SLOTS, head.detail >> BIRTH_FLAG_BITS, 0u, 0u);
    span =
        Span(first % PAGE_SLOTS, first % PAGE_SLOTS + count, uintBitsToFloat(tail.position), uintBitsToFloat(tail.row));
    return (head.detail & BIRTHS_WAIT) == 0u;
}

void main() {
    PageJob job;
    Span span;
    if (is_for_newborn() ? !find_newborn(job, span) : !find_job(job)) return;
    Page page = READ(pages, job.page);
    if (!is_for_newborn()) span = Span(first_slot_of(job), page.filled, 0.0, 0.0);
    uint slot = span.first + FIRST_SLOT;
    if (slot >= span.end) return;
    Row row = open_row(job.row);
    if (row.head.dt == 0.0 && !is_for_newborn()) return;
    PageFrame page_frame = page_frame_of(page.origin, row);
    bool fires = emitter.moments != 0u;
#ifdef PLAIN
    sum_plain_forces(row);
#endif

    uint deaths = 0u;
    BEGIN_SLOTS {
        uvec4 place = place_at(job.page, slot);
        Particle p = load_particle(job.page, slot, place, page, row);
        // Where moving the dead is harmless, it is quicker than waiting to learn which they are.
        if ((moves_newborn() || has(HAS_UPDATE)) && is_dead(place)) SKIP_SLOT;
        Passage s = begin_passage(p, place, row);
        if (is_for_newborn()) s.dt = max(0.0, span.age - float(slot - span.first) * span.interval);
        uint birth = apply_update(p, s, place, page, row, passage_index(job, slot));
        bool ends = fires && cut_to_life(p, s);
        if (!fires || s.dt > 0.0) move(p, row, page_frame, s.dt);
        if (fires) end_passage(p, s, ends);
        if (fires && (s.moments & emitter.moments) != 0u) mark_passage(job, slot, s);

        bool dies = has_ended(p) && !is_dead(place);
        if (dies && (emitter.moments & IS_FOLLOWED) != 0u) SET_COLUMN(DEATH_STAMP, death_stamp(row, p.id));
        store_collided(p);
        store_motion(p, job.page, slot, dies ? floatBitsToUint(DEAD) : birth);
        deaths += uint(dies);
    }
    END_SLOTS(slot, span.end);
    count_deaths(row.head.counters, deaths);
}
