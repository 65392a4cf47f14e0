// The counters that the CPU reads back. Each emitter instance has COUNTER_WORDS of them. A draw has this only if its
// Lua can fail. A kernel that drops births first defines BINDING_DROPPED.
#ifndef HAS_COUNTS
#define HAS_COUNTS
STORAGE(BINDING_COUNTS, READS_AND_WRITES, uint, counts);

#define COUNT(counters, which) READ(counts, (counters)*COUNTER_WORDS + (which))

#include "backend/counts.glsl"
#endif
