// Fires the actions of the particles that the step has marked. It takes two passes, so that records have a fixed order.
// The first counts what each particle fires, and the second writes it.
// work.z: whether this is the second pass.
#define BINDING_PASSAGES BINDING_COUNTS
#include "simulate/stepping.glsl"
#include "simulate/children/sums.glsl"

STORAGE(BINDING_RECORDS, writeonly, TriggerRecord, records);

void write_record(uint index, TriggerRecord record) { records[index] = record; }
void drop_excess_children(uint children) { atomicAdd(EXCESS_CHILDREN, children); }

#include "simulate/children/actions.glsl"

// Between the passes, a marked particle has its counts in columns.
#define TALLY(slot, channel) columns[column_index(job.page, slot, emitter.first_tally + (channel), emitter.stride)]

// A set of slots has a bit for each.
uvec2 slots_below(uint end) {
    return uvec2(end < 32u ? (1u << end) - 1u : ~0u, end <= 32u ? 0u : ~0u >> (PAGE_SLOTS - end));
}

uint take_lowest(inout uvec2 set) {
    uint slot = uint(set.x != 0u ? findLSB(set.x) : 32 + findLSB(set.y));
    set &= ~slots_below(slot + 1u);
    return slot;
}

uvec2 slots_of_thread(uint thread) {
    if (PAGE_THREADS == PAGE_SLOTS) return slots_below(thread + 1u) & ~slots_below(thread);
    return uvec2(~0u / slots_below(PAGE_THREADS).x << thread);
}

void main() {
    PageJob job;
    if (!find_job(job)) return;
    uvec2 marks = uvec2(sums[2u * job.position], sums[2u * job.position + 1u]);
    uvec2 own = marks & slots_of_thread(FIRST_SLOT);
    if (own == uvec2(0u)) return;
    Page page = READ(pages, job.page);
    Row row = open_row(job.row);

    uvec2 totals[MAX_CHANNELS];
    for (uint channel = 0u; channel < emitter.channels; channel++)
        totals[channel] = sum_before(is_writing() ? job.position : 0u, channel);
    do {
        uint slot = take_lowest(own);
        while (is_writing() && (marks & slots_below(slot)) != uvec2(0u)) {
            uint earlier = take_lowest(marks);
            for (uint channel = 0u; channel < emitter.channels; channel++)
                totals[channel] += fired_in(TALLY(earlier, channel));
        }
        for (uint channel = 0u; channel < emitter.channels; channel++)
            fired[channel] = is_writing() ? totals[channel] : uvec2(0u);

        Particle p = load_particle(job.page, slot, place_at(job.page, slot), page, row);
        Passage passage = READ(passages, passage_index(job, slot));
        fire_actions(p, row, passage, page.origin, source_of(job));

        for (uint channel = 0u; channel < emitter.channels && !is_writing(); channel++) {
            TALLY(slot, channel) = tally_of(fired[channel]);
            totals[channel] += fired[channel];
        }
    } while (own != uvec2(0u));

    for (uint channel = 0u; channel < emitter.channels && !is_writing(); channel++)
        add_to_sums(job.position, channel, totals[channel]);
}
