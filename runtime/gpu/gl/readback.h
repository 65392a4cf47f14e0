/* Words that travel from the GPU to the CPU behind a fence, so that neither waits for the other. */
#pragma once

#include "runtime/gpu/gl/device.h"

/* What the GPU counts in frame N is read at the start of frame N + 2, whatever its speed: runs stay repeatable. */
enum { MOTE_READBACK_LAG = 2 };

typedef struct MoteReadback {
    MoteBuffer buffer;
    MoteBuffer pixels;          /* where that is a texture, what it is copied to when it is sent */
    GLsync fence;               /* while the words are on their way */
    MOTE_ARRAY(uint32_t) words; /* its count is what was asked for */
} MoteReadback;

/* Between `begin` and `send`, the GPU is told to write `buffer`. With no words, there is nothing to send. */
MoteStatus mote_readback_begin(MoteGpu *gpu, MoteReadback *readback, uint32_t words);
void mote_readback_send(MoteReadback *readback);

/* Whether `words` holds what was last sent. After a reset of the GPU it never does. */
bool mote_readback_arrived(MoteReadback *readback, bool wait);

/* In place of that: waits for what was sent, and gives no more than its first words. After a reset, they are 0. */
const void *mote_readback_take(MoteReadback *readback, uint32_t words);

void mote_readback_free(MoteGpu *gpu, MoteReadback *readback);
