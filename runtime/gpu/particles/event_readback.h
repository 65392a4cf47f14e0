/* Gathers one frame's events on the GPU, and brings them to the CPU behind a fence. */
#pragma once

#include "runtime/gpu/gl/readback.h"
#include "runtime/gpu/particles/trigger_buffer.h"

/* In one frame. */
enum { MOTE_MAX_EVENTS = 1 << 16 };

typedef struct MoteEventReadback {
    MoteBuffer buffer;
    uint32_t appends, room; /* in this frame. The room is what its posts may need */
    MoteReadback readback;
} MoteEventReadback;

/* Adds a trigger buffer's events, whose sources are their rows counted on from `first_source`. */
MoteStatus mote_event_readback_append(MoteGpu *gpu, MoteEventReadback *event_readback,
                                      const MoteTriggerBuffer *trigger_buffer, uint32_t first_source);

/* At the end of a frame. With no posts, it gives its memory back. */
MoteStatus mote_event_readback_send(MoteGpu *gpu, MoteEventReadback *event_readback);

typedef struct MoteArrivedEvents {
    const MoteGpuEvent *gpu_events; /* in the order of their posts */
    uint32_t count, dropped;
} MoteArrivedEvents;

/* Empties it, and waits only if the GPU has not finished that frame. The GPU events last until the next send. */
MoteArrivedEvents mote_event_readback_collect(MoteEventReadback *event_readback);

void mote_event_readback_free(MoteGpu *gpu, MoteEventReadback *event_readback);
