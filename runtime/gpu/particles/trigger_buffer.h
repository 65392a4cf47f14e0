/* Where the step of a batch with triggers leaves its records, for children and events to be made from. */
#pragma once

#include "runtime/gpu/particles/page_reserve.h"
#include "runtime/gpu/gl/stream.h"

/* The most records that one batch writes in a step, for children. */
enum { MOTE_MAX_RECORDS = 1 << 20 };

typedef struct MoteOutbox {
    MOTE_ARRAY(uint32_t) order; /* page numbers */
    MoteOutboxLayout layout;
    MoteSlice sent_order, sent_layout;
    MoteBuffer sums, records, litters;
} MoteOutbox;

/* Puts a row's pages next in the order. */
MoteStatus mote_outbox_list(MoteOutbox *outbox, const MotePool *pool, const MoteChain *chain,
                            const MoteNursery *nursery);

/* Once all rows are listed: makes room for this many records in each outlet. */
MoteStatus mote_outbox_open(MoteGpu *gpu, MoteOutbox *outbox, const uint32_t *records, uint32_t outlets);

/* Binds its layout, sums and records. */
void mote_outbox_bind(const MoteOutbox *outbox);

void mote_outbox_free(MoteGpu *gpu, MoteOutbox *outbox);
