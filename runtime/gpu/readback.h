/* Words that travel from the GPU to the CPU behind a fence, so that neither waits for the other. */
#pragma once

#include "runtime/gpu/gpu.h"

typedef struct MoteReadback {
    MoteBuffer buffer;
    GLsync fence;               /* while the words are on their way */
    MOTE_ARRAY(uint32_t) words; /* its count is what was asked for */
} MoteReadback;

/* Between `begin` and `send`, the GPU is told to write `buffer`. With no words, there is nothing to send. */
MoteStatus mote_readback_begin(MoteGpu *gpu, MoteReadback *readback, uint32_t words);
void mote_readback_send(MoteReadback *readback);

/* Whether `words` holds what was last sent. */
bool mote_readback_arrived(MoteReadback *readback, bool wait);

void mote_readback_free(MoteGpu *gpu, MoteReadback *readback);
