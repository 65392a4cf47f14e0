/* A stateless batch. In place of pages it has runs of births, listed afresh for each use. */
#pragma once

#include "runtime/gpu/particles/batch.h"

/* The most particles that a batch may have. They take no memory, but a draw takes time for each. */
enum { MOTE_MAX_STATELESS = 1 << 30 };

void mote_runs_clear(MoteBatch *batch);

/* Numbers its pages. It fails past MOTE_MAX_STATELESS. */
MoteStatus mote_runs_add(MoteBatch *batch, MoteRunRecord run);

/* The most pages that one dispatch of a kernel can cover. */
uint32_t mote_runs_reach(const MoteGpu *gpu, const MoteBatch *batch, MoteKernel kernel);

/* Sets each row's count to the living among its runs. */
MoteStatus mote_runs_tally(MoteGpu *gpu, MoteBatch *batch);

/* Writes `count` pages into a slab's slots and columns: every `stride`-th, from page `first`. */
MoteStatus mote_runs_sample(MoteGpu *gpu, MoteBatch *batch, uint32_t first, uint32_t stride, uint32_t count,
                            MoteSlab *slab);
