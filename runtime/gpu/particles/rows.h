/* The rows of all batches, in one list that is written afresh for each step. All zeroes is an empty list. */
#pragma once

#include "runtime/gpu/gl/stream.h"

typedef struct MoteRowVector {
    float numbers[4];
} MoteRowVector;

typedef struct MoteRows {
    MOTE_ARRAY(MoteRowVector) vectors;
    uint64_t generation; /* how often it has been emptied */
    MoteSlice sent;      /* null if any row has changed since */
} MoteRows;

static inline void mote_rows_empty(MoteRows *rows) {
    rows->vectors.count = 0;
    rows->generation++;
}

static inline MoteStatus mote_rows_bind(MoteGpu *gpu, MoteRows *rows) {
    if (!mote_slice_lasts(gpu, rows->sent))
        MOTE_TRY(mote_stream_send(gpu, rows->vectors.items, rows->vectors.count * sizeof(MoteRowVector), &rows->sent));
    mote_slice_bind(rows->sent, BINDING_ROWS);
    return MOTE_OK;
}
