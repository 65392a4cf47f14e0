// Counts births as dropped. That takes the place of the thread's fault.
void count_dropped(uint births) {
    output_header.w = (output_header.z & COUNTS_DROPPED) != 0u ? output_header.w + births : births;
    output_header.z |= COUNTS_DROPPED;
}
