// Leaves changes to the counters in the thread's header, for passes/tally.vert. A thread has one particle, and the
// threads of a page have the same counters.
void count_births(uint counters, uint births) { output_header.z |= counters | births * COUNTS_BIRTH; }
void count_deaths(uint counters, uint deaths) { output_header.z |= counters | deaths * COUNTS_DEATH; }

void report_fault(uint counters, uint fault) {
    output_header.z |= counters;
    if ((output_header.z & COUNTS_DROPPED) == 0u) output_header.w = max(output_header.w, fault);
}

// The step's births are still in the tallies.
uint living_before_births(uint counters) { return COUNT(counters, COUNTER_LIVING); }

#include "backends/fragment/dropping.glsl"
