/* Every instance of one emitter definition, as the GPU sees them: a row each, and one pool of pages.
 *
 * A step is `mote_batch_move`, a barrier, `mote_batch_give_birth`, a barrier. Pages are expired and births queued
 * before it. A world does each half for all of its batches at once, so that they share the barriers. */
#pragma once

#include "runtime/gpu/chain.h"
#include "runtime/gpu/kit.h"
#include "runtime/gpu/stream.h"

typedef struct MoteBatch {
    MoteKit *kit;
    MotePool pool;
    uint32_t row_count;
    MOTE_ARRAY(uint8_t) rows;
    float largest_scale; /* among the rows */
    MoteSlice sent_rows;
    MoteBuffer counts;            /* the living of each row; then a copy, for births to test against capacity */
    MOTE_ARRAY(uint32_t) emptied; /* rows whose counts are still to be zeroed */
} MoteBatch;

/* After this, fill each row through `mote_batch_row`. */
MoteStatus mote_batch_begin_rows(MoteBatch *batch, uint32_t count);

static inline MoteRowHead *mote_batch_row(const MoteBatch *batch, uint32_t row) {
    return (MoteRowHead *)(batch->rows.items + (size_t)row * batch->kit->row_bytes);
}

/* Binds the rows and what else a kernel of the kit reads, and gives its program. */
MoteStatus mote_batch_bind(MoteGpu *gpu, MoteBatch *batch, MoteKernel kernel, bool plain, const MoteProgram **program);

/* Ends a row's particles at once. */
void mote_batch_empty_row(MoteBatch *batch, uint32_t row, MoteChain *chain);

/* Brings the GPU up to date with rows emptied and chains compacted since the last step, and frees what it can. */
MoteStatus mote_batch_settle(MoteGpu *gpu, MoteBatch *batch);

MoteStatus mote_batch_move(MoteGpu *gpu, MoteBatch *batch);
MoteStatus mote_batch_give_birth(MoteGpu *gpu, MoteBatch *batch, bool has_capacity);

/* Rewrites the living particles' columns for a new kit, whose rows have been written. */
MoteStatus mote_batch_migrate(MoteGpu *gpu, MoteBatch *batch);

/* Plans where each slab's pages go in a census, and then writes it into `report` from word `offset`. */
MoteStatus mote_batch_plan_census(const MoteBatch *batch, MoteCensus *census, uint32_t *words);
void mote_batch_take_census(MoteGpu *gpu, const MoteBatch *batch, const MoteBuffer *report, uint32_t offset);

void mote_batch_free(MoteGpu *gpu, MoteBatch *batch);
