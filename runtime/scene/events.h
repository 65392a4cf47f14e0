/* What particles tell the game. What update N sends falls due in update N + MOTE_READBACK_LAG, in the order of the
 * steps, then of effects, emitters, instances and births. */
#pragma once

#include "runtime/base/handles.h"
#include "runtime/gpu/particles/event_readback.h"

typedef struct MoteEffect MoteEffect;
typedef struct MoteWorld MoteWorld;

typedef struct MoteEvent {
    double position[3];
    vec3 velocity, normal;
    float value;
    uint32_t name, id;
    uint32_t update; /* that sent it */
    MoteHandle instance;
} MoteEvent;

/* One instance's emitter in one step. It is noted then, since the instance may be gone when its events arrive. */
typedef struct MoteEventSource {
    MoteHandle instance;
    uint32_t update;
} MoteEventSource;

typedef struct MoteEvents {
    MoteEventReadback event_readbacks[MOTE_READBACK_LAG]; /* by frame */
    MOTE_ARRAY(MoteEventSource) sources[MOTE_READBACK_LAG];
    MOTE_ARRAY(MoteEvent) queue;
    uint32_t due;   /* the first of those, in this update */
    uint32_t fed;   /* the number of the one that a binding last handed out, from 1 */
    bool ends_feed; /* the binding is to hand out no more of that one's sequence */
    double dropped;
} MoteEvents;

/* Gives each of an effect's rows a source for one emitter's events in this step, from `first` on. */
MoteStatus mote_events_add_sources(MoteWorld *world, const MoteEffect *effect, uint32_t *first);

/* GL. */
MoteStatus mote_events_append(MoteWorld *world, const MoteTriggerBuffer *trigger_buffer);
MoteStatus mote_events_send(MoteWorld *world);

MoteStatus mote_events_enqueue(MoteWorld *world, MoteEvent event);

/* GL. Queues what a frame that has ended sent, and waits if the GPU has not finished it. */
MoteStatus mote_events_collect(MoteWorld *world, uint32_t frame);

/* Once in each update. It drops those that were due in the last. */
void mote_events_fall_due(MoteWorld *world);

void mote_events_free(MoteWorld *world); /* GL */
