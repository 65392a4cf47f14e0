// What trigger.comp and passes/write_records.frag share.
#define BINDING_PASSAGES BINDING_COUNTS
#include "simulate/stepping.glsl"
#include "simulate/children/sums.glsl"

// Each slot's TALLY_VECTORS, as its passage lies. They start out as zeroes.
STORAGE(BINDING_RECORDS, READS_AND_WRITES, uint, tallies);

void write_record(uint index, TriggerRecord record);
void drop_excess_children(uint children);

#include "simulate/children/actions.glsl"

// Fires the actions of one slot, if the step has marked it. `fired` starts at this for one channel.
bool fire_slot(PageJob job, uint slot, uint channel, uvec2 earlier) {
    Passage passage = READ(passages, passage_index(job, slot));
    if (passage.is_marked == 0u) return false;
    Page page = READ(pages, job.page);
    Row row = open_row(job.row);
    for (uint each = 0u; each < MAX_CHANNELS; each++) fired[each] = each == channel ? earlier : uvec2(0u);
    Particle p = load_particle(job.page, slot, place_at(job.page, slot), page, row);
    fire_actions(p, row, passage, page.origin, source_of(job));
    return true;
}
