// Gives what is staged its room, and marks it. Every page has room here, whether or not it is expected in view.
bool claim(PageJob job, uint slot, uint vectors, out uint address) {
    address = job.detail + slot * vectors;
    WRITE_VECTORS_FROM(address);
    return true;
}

// Each slot of each position has a texel of the marks: its key, its address, and 1. They start out as zeroes.
void mark(PageJob job, uint slot, uint kind, uint address, uint key) {
    WRITE_SECOND(marks, job.position % (1u << POSITION_BITS) * PAGE_SLOTS + slot, uvec4(key, address, 1u, 0u));
}
