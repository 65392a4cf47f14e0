/* What a stateless emitter remembers: only the calls that its definition cannot give again. From that and its clock,
 * its births are worked out as if every value had always been what it is now. */
#pragma once

#include "runtime/scene/emission/schedule.h"

typedef struct MotePastQueuedEmit {
    MoteQueuedEmit queued_emit;
    double time;
} MotePastQueuedEmit;

struct MoteHistory {
    MOTE_ARRAY(MoteSpan) pauses; /* while it was not emitting */
    MOTE_ARRAY(MotePastQueuedEmit) queued_emits;
    double forgotten; /* the births of the queued emits that are no longer listed */
    double horizon;   /* the end of the last pause that is not: a longer life brings back no birth from before it */
};

/* Notes a step that is about to take the emitter's clock to `end`. */
MoteStatus mote_history_record(const MoteEmitterDefinition *definition, const MoteInstance *instance,
                               MoteEmitter *emitter, double end, bool takes_queued_emits);
void mote_history_free(MoteEmitter *emitter);

/* Evenly spaced births, of which some may be alive. */
typedef struct MotePastBirths {
    double count, id, time, interval;
    const MoteQueuedEmit *queued_emit; /* null for those of rates and bursts */
} MotePastBirths;

/* Gives false to end the walk. */
typedef bool MoteBirthsVisitor(void *user, MotePastBirths births);

/* Visits them in order of birth. It gives false if the visitor ended it, or if there are too many to list. */
bool mote_history_walk(const MoteEmitterDefinition *definition, const MoteInstance *instance,
                       const MoteEmitter *emitter, double quality, MoteBirthsVisitor *visit, void *user);

/* The most bursts that one emitter may have alive. */
enum { MOTE_MAX_LIVING_BURSTS = 16384 };
