// The step of an emitter with triggers. It takes two passes, so that records have a fixed order. The first counts what
// each particle fires, and stores only those that fire nothing. The second steps the others again, and writes.
// work: positions in the order, the slab that is bound, whether this is the second pass.
#include "simulate/stepping.glsl"
#include "simulate/children/sums.glsl"
#include "simulate/children/actions.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_ORDER) restrict readonly buffer Order { uint order[]; };

// Between the passes, a particle that fires has its counts in columns.
#define TRIGGER_COUNTS(slot, channel) columns[column_index(index, slot, TRIGGER_COUNT_COLUMN + channel, COLUMN_COUNT)]
const uint TRIGGER_COUNT_BITS = 8u;

// A set of slots has a bit for each.
uvec2 slots_below(uint end) {
    return uvec2(end < 32u ? (1u << end) - 1u : ~0u, end <= 32u ? 0u : ~0u >> (PAGE_SLOTS - end));
}

uint take_lowest(inout uvec2 set) {
    uint slot = uint(set.x != 0u ? findLSB(set.x) : 32 + findLSB(set.y));
    set &= ~slots_below(slot + 1u);
    return slot;
}

uvec2 slot_alone(uint slot) { return slots_below(slot + 1u) & ~slots_below(slot); }

uvec2 slots_of_thread(uint thread) {
    return PAGE_THREADS == PAGE_SLOTS ? slot_alone(thread) : uvec2(~0u / slots_below(PAGE_THREADS).x << thread);
}

Passage take_step(inout Particle p, uvec4 place, Page page, Row row, PageFrame page_frame) {
    float dt = step_of(p, place, row);
    Passage s;
    s.origin = page.origin;
    s.row = page.row;
    s.is_first = (place.w & UNMOVED) != 0u;
    s.position = p.position;
    s.velocity = p.velocity;
    run_update(p, row, vec3(page.origin), dt);

    // It goes only as far as its life does, so that its children start from the same place at any frame rate.
    s.ago = p.killed ? dt : clamp(p.age - p.birth_values[BIRTH_VALUE_LIFETIME], 0.0, dt);
    s.dt = dt - s.ago;
    bool ends = p.killed || outlived(p);
    p.age -= s.ago;
    s.age = max(p.age - s.dt, 0.0);
    s.updated_position = p.position;
    s.updated_velocity = p.velocity;
    p.killed = false;
    if (s.dt > 0.0) move(p, row, page_frame, s.dt);
    s.ends_in_hit = p.killed && p.struck;
    if (s.ends_in_hit) {
        s.dt -= p.hit.ago;
        s.ago += p.hit.ago;
        p.age -= p.hit.ago;
        p.hit.ago = 0.0;
    }
    s.path = p.position - s.position;
#ifdef WRAPS
    float reach = 2.0 * (length(s.velocity) + length(p.velocity)) * s.dt;
    if (distance(p.position, s.updated_position) > reach) s.path = s.updated_position - s.position + p.velocity * s.dt;
#endif
    p.killed = p.killed || ends;
    return s;
}

void main() {
    uint position = gl_GlobalInvocationID.x / PAGE_THREADS;
    if (position >= work.x || order[position] >> SLAB_BITS != work.y) return;
    uint index = order[position] % (1u << SLAB_BITS);
    uvec2 wanted =
        is_writing() ? uvec2(sums[2u * position], sums[2u * position + 1u]) : slots_below(pages[index].filled);
    uvec2 own = wanted & slots_of_thread(gl_GlobalInvocationID.x % PAGE_THREADS);
    if (own == uvec2(0u)) return;
    Page page = pages[index];
    Row row = rows[page.row];
    PageFrame page_frame = page_frame_of(page.origin, row);

    uvec2 totals[CHANNELS];
    for (uint channel = 0u; channel < CHANNELS; channel++)
        totals[channel] = sum_before(is_writing() ? position : 0u, channel);
    uvec2 marks = is_writing() ? wanted : uvec2(0u); // those still to be summed, or those that have fired
    uint deaths = 0u;
    do {
        uint slot = take_lowest(own);
        uvec4 place = slots[position_index(index, slot)];
        if (is_dead(place)) continue;
        while (is_writing() && (marks & slots_below(slot)) != uvec2(0u)) {
            uint earlier = take_lowest(marks);
            for (uint channel = 0u; channel < CHANNELS; channel++) {
                uint counts_word = TRIGGER_COUNTS(earlier, channel);
                totals[channel] += uvec2(counts_word % (1u << TRIGGER_COUNT_BITS), counts_word >> TRIGGER_COUNT_BITS);
            }
        }
        for (uint channel = 0u; channel < CHANNELS; channel++)
            fired[channel] = is_writing() ? totals[channel] : uvec2(0u);

        Particle p = load_particle(index, slot, place, slots[motion_index(index, slot)], page, row);
        Passage s = take_step(p, place, page, row, page_frame);
        fire_actions(p, row, s);

        uint records = 0u;
        for (uint channel = 0u; channel < CHANNELS; channel++) records += fired[channel].x;
        if (is_writing() || records == 0u) {
            deaths += store_stepped(p, index, slot, place);
            continue;
        }
        marks |= slot_alone(slot);
        for (uint channel = 0u; channel < CHANNELS; channel++) {
            TRIGGER_COUNTS(slot, channel) = fired[channel].y << TRIGGER_COUNT_BITS | fired[channel].x;
            totals[channel] += fired[channel];
        }
    } while (own != uvec2(0u));

    if (deaths > 0u) atomicAdd(counts[page.row], 0u - deaths);
    if (is_writing() || marks == uvec2(0u)) return;
    atomicOr(sums[2u * position], marks.x);
    atomicOr(sums[2u * position + 1u], marks.y);
    for (uint channel = 0u; channel < CHANNELS; channel++) add_to_sums(position, channel, totals[channel]);
}
