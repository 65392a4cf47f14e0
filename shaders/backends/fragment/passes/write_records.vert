// Covers the trigger records that each page fires in each channel. A span's details are its job and its channel.
// work.y: the first job.
#include "backends/fragment/passes/spans.glsl"
#include "simulate/children/sums.glsl"

STORAGE(BINDING_JOBS, readonly, PageJob, page_jobs);

uint record_texel(uint position, uint channel) {
    return (first_record(channel) + min(sum_before(position, channel).x, record_room(channel))) *
           TRIGGER_RECORD_VECTORS;
}

void main() {
    if (!open_span()) return;
    uint job = work.y + span_number() / trigger_buffer.channels, channel = span_number() % trigger_buffer.channels;
    uint position = READ(page_jobs, job).position;
    cover_span(record_texel(position, channel), record_texel(position + 1u, channel), uvec2(job, channel));
}
