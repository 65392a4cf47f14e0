/* What a stateless emitter remembers: only the calls that its definition cannot give again. From that and its clock,
 * its births are worked out as if every value had always been what it is now. */
#pragma once

#include "runtime/scene/emission/schedule.h"

typedef struct MotePastRequest {
    MoteRequest request;
    double time;
} MotePastRequest;

struct MoteHistory {
    MOTE_ARRAY(MoteSpan) pauses; /* while it was not emitting */
    MOTE_ARRAY(MotePastRequest) requests;
    double forgotten; /* the births of the requests that are no longer listed */
    double horizon;   /* the end of the last pause that is not: a longer life brings back no birth from before it */
};

/* Notes a step that is about to take the emitter's clock to `end`. */
MoteStatus mote_history_record(const MoteEmitterDefinition *definition, const MoteInstance *instance,
                               MoteEmitter *emitter, double end, bool takes_requests);
void mote_history_free(MoteEmitter *emitter);

/* Evenly spaced births, of which some may be alive. */
typedef struct MoteBirths {
    double count, id, time, interval;
    const MoteRequest *request; /* null for those of rates and bursts */
} MoteBirths;

/* Gives false to end the walk. */
typedef bool MoteBirthsVisitor(void *user, MoteBirths births);

/* Visits them in order of birth. It gives false if the visitor ended it, or if there are too many to list. */
bool mote_history_walk(const MoteEmitterDefinition *definition, const MoteInstance *instance,
                       const MoteEmitter *emitter, double quality, MoteBirthsVisitor *visit, void *user);

/* The most bursts that one emitter may have alive. */
enum { MOTE_MAX_LIVING_BURSTS = 16384 };
