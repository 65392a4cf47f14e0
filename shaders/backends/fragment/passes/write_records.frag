// Writes one vec4 of a trigger record. It finds the particle that fired the record by the tallies, and fires it again.
#define OUTPUT_TARGETS 1
#define SECOND_AT 0u
#define FIRST_AT TRIGGER_RECORD_VECTORS
#define PAGE_THREADS PAGE_SLOTS
#include "backends/fragment/outputs.glsl"
#include "backends/fragment/firing.glsl"
#include "backends/fragment/passes/in_span.glsl"

uint own_record;

void write_record(uint index, TriggerRecord record) {
    if (index == own_record) put(SECOND_AT, record);
}

void drop_excess_children(uint children) {}

void main() {
    uint texel = span.x + offset_in_span(), channel = span.w, slot = 0u;
    own_record = texel / TRIGGER_RECORD_VECTORS;
    output_part = texel % TRIGGER_RECORD_VECTORS;
    PageJob job = READ(page_jobs, span.z);
    uvec2 earlier = sum_before(job.position, channel);
    for (; slot + 1u < PAGE_SLOTS; slot++) {
        uvec2 own = fired_in(READ(tallies, passage_index(job, slot) * (4u * TALLY_VECTORS) + channel));
        if (first_record(channel) + earlier.x + own.x > own_record) break;
        earlier += own;
    }
    fire_slot(job, slot, channel, earlier);
    result = results[0];
}
