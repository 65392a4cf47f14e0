/* Every instance of one emitter definition, as the GPU sees them: a row each, and one pool of pages.
 * runtime/scene/paged/step.c has the order of a step, and the barriers between its parts. */
#pragma once

#include "runtime/gpu/particles/counts.h"
#include "runtime/gpu/particles/pipeline.h"
#include "runtime/gpu/particles/trigger_buffer.h"

typedef struct MoteBatch {
    MoteKit *kit;
    MotePool pool;
    uint32_t row_count;
    MOTE_ARRAY(uint8_t) rows;
    float largest_scale; /* among the rows */
    MoteSlice sent_rows;
    MoteCounts counts;
    MoteOutbox outbox;

    /* In place of the pool, if it is stateless: see stateless_runs.h. */
    MOTE_ARRAY(MoteRunRecord) runs;
    uint32_t run_pages;
    MoteSlice sent_runs;
    MoteSlab window; /* the lists of the pages that are being splatted */

    /* Held here while its particles are read back, since the reader may jump out. */
    MoteSlab sampled;
    MOTE_ARRAY(float) read_columns;
} MoteBatch;

static inline bool mote_batch_is_empty(const MoteBatch *batch) {
    return batch->pool.used == 0 && batch->run_pages == 0;
}

/* After this, fill each row through `mote_batch_row`. */
MoteStatus mote_batch_begin_rows(MoteBatch *batch, uint32_t count);

static inline MoteRowHead *mote_batch_row(const MoteBatch *batch, uint32_t row) {
    return (MoteRowHead *)(batch->rows.items + (size_t)row * batch->kit->row_bytes);
}

/* Binds the rows and what else a kernel of the kit reads, and gives its program. */
MoteStatus mote_batch_bind(MoteGpu *gpu, MoteBatch *batch, MoteKernel kernel, bool plain, const MoteProgram **program);

/* Ends a row's particles at once. Some may have been in a nursery, which has been closed. */
void mote_batch_empty_row(MoteBatch *batch, uint32_t row, MoteChain *chain, bool had_nursery);

/* Brings the GPU up to date with rows emptied and chains compacted since the last step, and frees what it can. */
MoteStatus mote_batch_settle(MoteGpu *gpu, MoteBatch *batch);

MoteStatus mote_batch_move(MoteGpu *gpu, MoteBatch *batch);

/* In place of that, if it has triggers: one of the two passes over the pages that its outbox lists. */
MoteStatus mote_batch_trigger(MoteGpu *gpu, MoteBatch *batch, bool writes);

/* Extends its trails to where a step has left their particles. */
MoteStatus mote_batch_record(MoteGpu *gpu, MoteBatch *batch);

/* The flags are BIRTHS_*. */
MoteStatus mote_batch_give_birth(MoteGpu *gpu, MoteBatch *batch, bool has_capacity, uint32_t flags);

/* Rewrites the living particles' columns for a new kit, whose rows have been written. */
MoteStatus mote_batch_migrate(MoteGpu *gpu, MoteBatch *batch);

/* Plans where each slab's pages go in a census, and then writes it into `report` from word `offset`. */
MoteStatus mote_batch_plan_census(const MoteBatch *batch, MoteCensus *census, uint32_t *words);
void mote_batch_take_census(MoteGpu *gpu, const MoteBatch *batch, const MoteBuffer *report, uint32_t offset);

void mote_batch_free(MoteGpu *gpu, MoteBatch *batch);
