void report_pixel_fault(uint counters, uint fault) {}
