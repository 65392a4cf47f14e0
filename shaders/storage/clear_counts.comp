// Sets counters to zero. A job is the number of a set of counters, above a bit for each of them. work: jobs.
uniform uvec3 work;

layout(local_size_x = GROUP_THREADS) in;
STORAGE(BINDING_JOBS, readonly, uint, jobs);
STORAGE(BINDING_COUNTS, READS_AND_WRITES, uvec4, counter_sets);

void main() {
    if (THREAD >= work.x) return;
    uint job = READ(jobs, THREAD), number = job >> COUNTER_WORDS;
    uvec4 kept = ~uvec4(job, job >> 1, job >> 2, job >> 3) & 1u;
    WRITE_FIRST(counter_sets, number, READ(counter_sets, number) * kept);
}
