/* Gathers one frame's events on the GPU, and brings them to the CPU behind a fence. */
#pragma once

#include "runtime/gpu/particles/trigger_buffer.h"
#include "runtime/gpu/gl/readback.h"

/* In one frame. */
enum { MOTE_MAX_EVENTS = 1 << 16 };

typedef struct MoteMailbox {
    MoteBuffer buffer;
    uint32_t posts, room; /* in this frame. The room is what its posts may need */
    MoteReadback readback;
} MoteMailbox;

/* Adds an outbox's events, whose senders are their rows counted on from `first_sender`. */
MoteStatus mote_mailbox_post(MoteGpu *gpu, MoteMailbox *mailbox, const MoteOutbox *outbox, uint32_t first_sender);

/* At the end of a frame. With no posts, it gives its memory back. */
MoteStatus mote_mailbox_send(MoteGpu *gpu, MoteMailbox *mailbox);

typedef struct MoteMail {
    const MoteLetter *letters; /* in the order of their posts */
    uint32_t count, dropped;
} MoteMail;

/* Empties it, and waits only if the GPU has not finished that frame. The letters last until the next send. */
MoteMail mote_mailbox_collect(MoteMailbox *mailbox);

void mote_mailbox_free(MoteGpu *gpu, MoteMailbox *mailbox);
