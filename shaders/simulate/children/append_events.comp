// Appends a step's events to the frame's event readback. work.y: which of the head's counts to read.
#include "layout/children.glsl"
#include "simulate/children/sums.glsl"

uniform uvec3 work;

layout(local_size_x = GROUP_THREADS) in;
STORAGE(BINDING_RECORDS, readonly, TriggerRecord, records);

// These are one buffer, in which the head takes the place of the first event.
STORAGE(BINDING_JOBS, READS_AND_WRITES, EventListHead, heads);
STORAGE(BINDING_JOBS, writeonly, GpuEvent, gpu_events);

void main() {
    uvec2 sent = sum_before(trigger_buffer.positions, EVENT_CHANNEL);
    EventListHead head = READ(heads, 0u);
    uint filled = head.filled[work.y];
    uint count = min(min(sent.x, record_room(EVENT_CHANNEL)), LENGTH(gpu_events, EVENT_VECTORS) - 1u - filled);
    if (THREAD == 0u) {
        head.filled[1u - work.y] = filled + count;
        head.dropped += sent.y - count;
        WRITE_SECOND(heads, 0u, head);
    }
    if (THREAD >= count) return;
    TriggerRecord record = READ(records, first_record(EVENT_CHANNEL) + THREAD);
    GpuEvent event = GpuEvent(record.position, record.value, record.velocity, record.id, record.normal, record.flags,
                              record.origin, record.source);
    WRITE_FIRST(gpu_events, 1u + filled + THREAD, event);
}
