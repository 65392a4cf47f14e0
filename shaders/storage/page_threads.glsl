// Shares pages out among threads, PAGE_THREADS to each.
layout(local_size_x = GROUP_THREADS) in;

#define FIRST_SLOT (THREAD % PAGE_THREADS)

#include "storage/slot_loop.glsl"
