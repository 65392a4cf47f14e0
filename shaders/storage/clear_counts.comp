// Sets counters to zero. A job is the number of a set of counters, above a bit for each of them. work: jobs.
#include "storage/counts.glsl"

uniform uvec3 work;

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_JOBS) restrict readonly buffer Jobs { uint jobs[]; };

void main() {
    if (gl_GlobalInvocationID.x >= work.x) return;
    uint job = jobs[gl_GlobalInvocationID.x];
    for (uint which = 0u; which < COUNTER_WORDS; which++) {
        if ((job >> which & 1u) != 0u) COUNT(job >> COUNTER_WORDS, which) = 0u;
    }
}
