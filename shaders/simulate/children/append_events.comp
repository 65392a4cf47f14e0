// Adds a step's events to the frame's mailbox. work: the outlet, which of the head's counts to read, the first sender.
#include "simulate/children/sums.glsl"

uniform uvec3 work;

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_RECORDS) restrict readonly buffer Records { Record records[]; };
layout(std430, binding = BINDING_JOBS) restrict buffer Mailbox {
    MailHead head;
    Letter letters[];
};

void main() {
    uint number = gl_GlobalInvocationID.x;
    uvec2 sent = sum_before(outbox.positions, work.x);
    uint filled = head.filled[work.y];
    uint count = min(min(sent.x, record_room(work.x)), uint(letters.length()) - filled);
    if (number == 0u) {
        head.filled[1u - work.y] = filled + count;
        head.dropped += sent.y - count;
    }
    if (number >= count) return;
    Record record = records[first_record(work.x) + number];
    letters[filled + number] = Letter(record.position, record.value, record.velocity, record.id, record.normal,
                                      record.flags, record.origin, work.z + record.row);
}
