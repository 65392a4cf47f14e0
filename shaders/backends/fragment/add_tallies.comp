// Adds the tallies to the counters, and to the count of dropped births: see passes/tally.vert. work.x: the sets.
uniform uvec3 work;

layout(binding = UNIT_OUTPUTS) uniform sampler2D tallies;
STORAGE(BINDING_COUNTS, READS_AND_WRITES, uvec4, counter_sets);
STORAGE(BINDING_JOBS, READS_AND_WRITES, uvec4, dropped);

void main() {
    if (THREAD >= work.x) return;
    vec4 tally = texelFetch(tallies, place_in_storage(THREAD), 0);
    uvec4 counters = READ(counter_sets, THREAD);
    counters[COUNTER_LIVING] += uint(int(tally.x) + 8 * int(tally.y));
    counters[COUNTER_FAULT] = max(counters[COUNTER_FAULT], uint(tally.w));
    if (THREAD != 0u) WRITE_FIRST(counter_sets, THREAD, counters);
    if (THREAD == 0u) WRITE_SECOND(dropped, 0u, READ(dropped, 0u).x + uint(tally.y) + (uint(tally.z) << 16));
}
