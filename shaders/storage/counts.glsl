// The counters that the CPU reads back from a batch. A draw has this only if its Lua can fail.
#ifndef HAS_COUNTS
#define HAS_COUNTS
layout(std430, binding = BINDING_COUNTS) restrict buffer Counts {
    uint last_fault; // the highest number among those since the CPU cleared it
    uint counts[];   // arrays of counters, of which the first has the living of each row
};

void report_fault(Particle p) {
    if (p.fault != 0u) atomicMax(last_fault, p.fault);
}
#endif
