/* Gathers one frame's events on the GPU, and brings them to the CPU behind a fence. */
#pragma once

#include "runtime/gpu/gl/readback.h"
#include "runtime/gpu/particles/trigger_buffer.h"

/* In one frame. */
enum { MOTE_MAX_EVENTS = 1 << 16 };

typedef struct MoteEventReadback {
    MoteBuffer buffer;
    uint32_t appends, room; /* in this frame. The room is the most that the appends may need */
    MoteReadback readback;
} MoteEventReadback;

/* Appends a trigger buffer's events. */
MoteStatus mote_event_readback_append(MoteGpu *gpu, MoteEventReadback *event_readback,
                                      const MoteTriggerBuffer *trigger_buffer);

/* Starts the readback, at the end of a frame. If nothing was appended, it frees its memory instead. */
MoteStatus mote_event_readback_send(MoteGpu *gpu, MoteEventReadback *event_readback);

typedef struct MoteArrivedEvents {
    const MoteGpuEvent *gpu_events; /* in the order that they were appended */
    uint32_t count, dropped;
} MoteArrivedEvents;

/* Takes the events out, and waits only if the GPU has not finished that frame. They last until the next send. */
MoteArrivedEvents mote_event_readback_collect(MoteEventReadback *event_readback);

void mote_event_readback_free(MoteGpu *gpu, MoteEventReadback *event_readback);
