// Changes the counters with atomics.
void count_births(uint counters, uint births) {
    if (births > 0u) atomicAdd(COUNT(counters, COUNTER_LIVING), births);
}

void count_deaths(uint counters, uint deaths) {
    if (deaths > 0u) atomicAdd(COUNT(counters, COUNTER_LIVING), 0u - deaths);
}

void report_fault(uint counters, uint fault) {
    if (fault != 0u) atomicMax(COUNT(counters, COUNTER_FAULT), fault);
}

// The second half of the buffer is a copy of the first, from before the step's births.
uint living_before_births(uint counters) {
    return counts[uint(counts.length()) / 2u + counters * COUNTER_WORDS + COUNTER_LIVING];
}

#ifdef BINDING_DROPPED
layout(std430, binding = BINDING_DROPPED) restrict buffer Dropped { uint dropped; };

void count_dropped(uint births) { atomicAdd(dropped, births); }
#endif
