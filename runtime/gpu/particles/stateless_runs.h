/* A stateless batch. In place of pages it has runs of births, listed afresh for each use. */
#pragma once

#include "runtime/gpu/particles/batch.h"

/* The most particles that a batch may have. They take no memory, but a draw takes time for each. */
enum { MOTE_MAX_STATELESS = 1 << 30 };

void mote_runs_clear(MoteGpuBatch *batch);

/* Numbers its pages. It fails past MOTE_MAX_STATELESS. */
MoteStatus mote_runs_add(MoteGpuBatch *batch, MoteStatelessRun run);

/* The most pages that one dispatch of a kernel can cover. */
uint32_t mote_runs_most_pages(const MoteGpu *gpu, const MoteGpuBatch *batch, MoteKernel kernel);

/* Adds the living among its runs to each row's count. */
MoteStatus mote_runs_count_living(MoteGpu *gpu, MoteGpuBatch *batch);

/* Writes `count` pages into a slab's slots and columns: every `stride`-th, from page `first`. */
MoteStatus mote_runs_sample(MoteGpu *gpu, MoteGpuBatch *batch, uint32_t first, uint32_t stride, uint32_t count,
                            MoteSlab *slab);
