/* The texture that kernels draw their results into: see shaders/layout/outputs.glsl. */
#pragma once

#include "runtime/gpu/gl/device.h"

enum { MOTE_MOST_OUTPUT_LAYERS = 8 };

/* All zeroes is none. */
typedef struct MoteOutputs {
    GLuint texture;
    GLuint framebuffers[MOTE_MOST_OUTPUT_LAYERS]; /* each has one more layer than the last */
    uint32_t rows, layers;                        /* a row is OUTPUT_BLOCKS_ACROSS blocks */
    uint32_t needed_rows, slack;                  /* as in a MoteScratch */
} MoteOutputs;

/* Sets the state to draw this many blocks, into this many layers. */
MoteStatus mote_outputs_draw_into(MoteGpu *gpu, MoteOutputs *outputs, uint32_t blocks, uint32_t layers);

/* Once a frame: frees it if it is far larger than the last few have needed. */
void mote_outputs_trim(MoteGpu *gpu, MoteOutputs *outputs);

void mote_outputs_free(MoteGpu *gpu, MoteOutputs *outputs);
