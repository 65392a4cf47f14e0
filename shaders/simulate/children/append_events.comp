// Appends a step's events to the frame's event readback. work.y: which of the head's counts to read.
#include "layout/children.glsl"
#include "simulate/children/sums.glsl"

uniform uvec3 work;

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_RECORDS) restrict readonly buffer Records { TriggerRecord records[]; };
layout(std430, binding = BINDING_JOBS) restrict buffer EventReadback {
    EventListHead head;
    GpuEvent gpu_events[];
};

void main() {
    uint number = gl_GlobalInvocationID.x;
    uvec2 sent = sum_before(trigger_buffer.positions, EVENT_CHANNEL);
    uint filled = head.filled[work.y];
    uint count = min(min(sent.x, record_room(EVENT_CHANNEL)), uint(gpu_events.length()) - filled);
    if (number == 0u) {
        head.filled[1u - work.y] = filled + count;
        head.dropped += sent.y - count;
    }
    if (number >= count) return;
    TriggerRecord record = records[first_record(EVENT_CHANNEL) + number];
    gpu_events[filled + number] = GpuEvent(record.position, record.value, record.velocity, record.id, record.normal,
                                           record.flags, record.origin, record.source);
}
