/* Where a step leaves the trigger records of some batches, for children and events to be made from. */
#pragma once

#include "runtime/gpu/gl/stream.h"

/* The most records that one trigger buffer takes in a step, for children. */
enum { MOTE_MAX_RECORDS = 1 << 20 };

typedef struct MoteTriggerBuffer {
    MoteTriggerBufferLayout layout;
    MoteSlice sent_layout;
    MoteBuffer sums, records;
    bool tells_events;
} MoteTriggerBuffer;

/* Makes room for this many positions, and for this many records in each channel. */
MoteStatus mote_trigger_buffer_open(MoteGpu *gpu, MoteTriggerBuffer *trigger_buffer, uint32_t positions,
                                    const uint32_t records[MAX_CHANNELS], uint32_t channels);

/* Binds its layout, sums and records. */
void mote_trigger_buffer_bind(const MoteTriggerBuffer *trigger_buffer);

void mote_trigger_buffer_free(MoteGpu *gpu, MoteTriggerBuffer *trigger_buffer);
