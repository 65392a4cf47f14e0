// The counters that the CPU reads back. Each emitter instance has COUNTER_WORDS of them. The second half of the buffer
// is a copy of the first, for births to test against capacity. A draw has this only if its Lua can fail.
#ifndef HAS_COUNTS
#define HAS_COUNTS
layout(std430, binding = BINDING_COUNTS) restrict buffer Counts { uint counts[]; };

#define COUNT(counters, which) counts[(counters)*COUNTER_WORDS + (which)]

void report_fault(uint counters, uint fault) {
    if (fault != 0u) atomicMax(COUNT(counters, COUNTER_FAULT), fault);
}
#endif
