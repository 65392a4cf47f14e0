/* Where the step of a batch with triggers leaves its records, for children and events to be made from. */
#pragma once

#include "runtime/gpu/gl/stream.h"
#include "runtime/gpu/particles/page_reserve.h"

/* The most records that one batch writes in a step, for children. */
enum { MOTE_MAX_RECORDS = 1 << 20 };

typedef struct MoteTriggerBuffer {
    MOTE_ARRAY(uint32_t) order; /* page numbers */
    MoteTriggerBufferLayout layout;
    MoteSlice sent_order, sent_layout;
    MoteBuffer sums, records, child_jobs;
} MoteTriggerBuffer;

/* Puts a row's pages next in the order. */
MoteStatus mote_trigger_buffer_list(MoteTriggerBuffer *trigger_buffer, const MotePool *pool,
                                    const MotePageList *page_list, const MotePageReserve *page_reserve);

/* Makes room for this many records in each channel. Call it once all rows are listed. */
MoteStatus mote_trigger_buffer_open(MoteGpu *gpu, MoteTriggerBuffer *trigger_buffer, const uint32_t *records,
                                    uint32_t channels);

/* Binds its layout, sums and records. */
void mote_trigger_buffer_bind(const MoteTriggerBuffer *trigger_buffer);

void mote_trigger_buffer_free(MoteGpu *gpu, MoteTriggerBuffer *trigger_buffer);
