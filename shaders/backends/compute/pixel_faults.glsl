// A `pixel` that fails says so in its instance's counters.
STORAGE(BINDING_PIXEL_FAULTS, READS_AND_WRITES, uint, pixel_faults);

void report_pixel_fault(uint counters, uint fault) {
    uint counter = counters * COUNTER_WORDS + COUNTER_FAULT;
    if (fault != 0u && pixel_faults[counter] < fault) atomicMax(pixel_faults[counter], fault);
}
