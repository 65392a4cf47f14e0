// Counts what each marked particle fires, for passes/write_records.frag to write. A pass after that stores the columns
// that firing changes. work.z: whether this is that pass.
#include "backends/fragment/firing.glsl"
#include "backends/fragment/dropping.glsl"

void write_record(uint index, TriggerRecord record) {}
void drop_excess_children(uint children) { count_dropped(children); }

uvec4 tallies_from(uint channel) {
    return uvec4(tally_of(fired[channel]), tally_of(fired[channel + 1u]), tally_of(fired[channel + 2u]),
                 tally_of(fired[channel + 3u]));
}

void main() {
    PageJob job;
    if (!find_job(job) || !fire_slot(job, FIRST_SLOT, 0u, uvec2(0u)) || is_writing()) return;
    open_second(passage_index(job, FIRST_SLOT));
    put(SECOND_AT, tallies_from(0u));
    put(SECOND_AT + 1u, tallies_from(4u));
    put(SECOND_AT + 2u, tally_of(fired[8]));
}
