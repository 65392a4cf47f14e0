/* What each kernel writes on the fragment back end: see shaders/layout/outputs.glsl. */
#pragma once

#include "runtime/gpu/particles/kernels.h"

typedef enum MoteWriteKind {
    MOTE_WRITES_NOTHING,
    MOTE_WRITES_COLUMNS,
    MOTE_WRITES_RECORDS,   /* those of a page's threads are side by side */
    MOTE_WRITES_VECTORS,   /* the same, where an index counts vec4s */
    MOTE_WRITES_SCATTERED, /* records that lie anywhere */
    MOTE_WRITES_WORD,
    MOTE_WRITES_GREATEST, /* floats, of which the greatest are kept */
} MoteWriteKind;

typedef struct MoteWrite {
    MoteWriteKind kind;
    GLuint binding;
    uint32_t vectors; /* of each thread; 0 where the dispatch says */
} MoteWrite;

typedef struct MoteWrites {
    bool slots;
    bool counts, drops; /* the living, and births */
    MoteWrite first, second;
} MoteWrites;

/* Null for a kernel that draws, or that this back end does without. */
const MoteWrites *mote_kernel_writes(MoteKernel kernel);

/* Where each write starts among a thread's vec4s, if the first has this many. */
uint32_t mote_first_write_at(const MoteWrites *writes);
uint32_t mote_second_write_at(const MoteWrites *writes, uint32_t first_vectors);

/* The lines that tell a kernel so. */
void mote_writes_define(const MoteGpu *gpu, const MoteWrites *writes, char *text, size_t room);
