#include "runtime/gpu/particles/event_readback.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/kernels.h"

static size_t bytes_for(uint32_t gpu_events) { return sizeof(MoteEventListHead) + gpu_events * sizeof(MoteGpuEvent); }
static uint32_t words_for(uint32_t gpu_events) { return (uint32_t)(bytes_for(gpu_events) / sizeof(uint32_t)); }

MoteStatus mote_event_readback_append(MoteGpu *gpu, MoteEventReadback *event_readback,
                                      const MoteTriggerBuffer *trigger_buffer) {
    uint32_t records = MOTE_MAX((uint32_t)trigger_buffer->layout.regions[EVENT_CHANNEL][1], 1U);
    uint32_t room = MOTE_MIN(event_readback->room + records, (uint32_t)MOTE_MAX_EVENTS);
    if (event_readback->buffer.bytes < bytes_for(room)) {
        MOTE_TRY(
            mote_buffer_resize(gpu, &event_readback->buffer, bytes_for(MOTE_MIN(2 * room, (uint32_t)MOTE_MAX_EVENTS))));
    }
    if (event_readback->appends == 0) mote_buffer_zero(&event_readback->buffer, 0, sizeof(MoteEventListHead));
    event_readback->room = room;
    mote_trigger_buffer_bind(trigger_buffer);
    mote_buffer_bind(&event_readback->buffer, BINDING_JOBS);
    MOTE_TRY(mote_kernel_run(gpu, MOTE_KERNEL_APPEND_EVENTS, (MoteWork){.y = event_readback->appends++ % 2}, records));
    mote_gpu_barrier();
    return MOTE_OK;
}

MoteStatus mote_event_readback_send(MoteGpu *gpu, MoteEventReadback *event_readback) {
    if (event_readback->appends == 0) {
        mote_event_readback_free(gpu, event_readback);
        return MOTE_OK;
    }
    MOTE_TRY(mote_readback_begin(gpu, &event_readback->readback, words_for(event_readback->room)));
    mote_buffer_copy(&event_readback->buffer, 0, &event_readback->readback.buffer, 0, bytes_for(event_readback->room));
    mote_readback_send(&event_readback->readback);
    return MOTE_OK;
}

MoteArrivedEvents mote_event_readback_collect(MoteEventReadback *event_readback) {
    uint32_t appends = event_readback->appends;
    event_readback->appends = event_readback->room = 0;
    if (!event_readback->readback.fence) return (MoteArrivedEvents){0};
    const MoteEventListHead *head = mote_readback_take(&event_readback->readback, words_for(0));
    MoteArrivedEvents arrived = {(const MoteGpuEvent *)(head + 1), head->filled[appends % 2], head->dropped};
    if (arrived.count) mote_readback_take(&event_readback->readback, words_for(arrived.count));
    return arrived;
}

void mote_event_readback_free(MoteGpu *gpu, MoteEventReadback *event_readback) {
    mote_buffer_free(gpu, &event_readback->buffer);
    mote_readback_free(gpu, &event_readback->readback);
}
