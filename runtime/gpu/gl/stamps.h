/* Times any number of stretches of GPU work without waiting for them. All zeroes has none, and on OpenGL ES,
 * which has no timers, none is ever added. */
#pragma once

#include "runtime/gpu/gl/device.h"

typedef struct MoteStamps {
    MOTE_ARRAY(GLuint) queries;
    uint32_t used;      /* two for each stretch */
    bool is_incomplete; /* some stretch was not timed */
} MoteStamps;

static inline void mote_stamps_forget(MoteStamps *stamps) {
    stamps->used = 0;
    stamps->is_incomplete = false;
}

/* Call at the start of a stretch, and again at its end. */
void mote_stamps_add(MoteStamps *stamps);

/* Gives the sum of the stretches, unless they are incomplete or the GPU has not finished them. */
bool mote_stamps_read(const MoteStamps *stamps, double *milliseconds);

void mote_stamps_free(MoteStamps *stamps);
