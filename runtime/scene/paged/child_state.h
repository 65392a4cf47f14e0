/* What the CPU knows of one emitter that has triggers or parents, whose particles it hears of only by report. */
#pragma once

#include "runtime/scene/effect.h"

/* A part of an account's room, where that has cut a forecast: see child_quota.h. */
typedef struct MoteRation {
    double share;
    bool of_memory; /* that is scarcer than particles */
} MoteRation;

/* One frame that is still to be reported. */
typedef struct MoteSpell {
    uint32_t frame, steps;
    double seconds;
    double born;           /* by the CPU */
    bool offered;          /* the GPU had a nursery to fill, and the rest is about that */
    bool closes;           /* it may have left a page partly filled */
    uint32_t most;         /* the highest that its count of children was allowed to reach */
    MotePageHeader header; /* of the pages that it opened */
    double expiry;
    MoteRation ration; /* what `most` came to */
} MoteSpell;

struct MoteKin {
    MoteSpell spells[MOTE_REPORT_LAG];
    double living;     /* by the last report */
    uint32_t children; /* by the same, since its nursery was opened */
    double pace;       /* children in a frame, lately */
    MoteNursery nursery;
    MotePageHeader header; /* for the pages that are opened next */
    bool must_close;       /* that has changed since the last litter */

    /* For the step that is being taken. */
    bool moves;
    double expected;                       /* the most children that it can have had since the last report */
    double need;                           /* the same, while it is being worked out */
    MoteRation ration;                     /* for each of those */
    uint32_t most;                         /* as in a Litter */
    uint32_t first_position, end_position; /* in its batch's outbox */
};

/* All that may hold its particles. */
static inline uint32_t mote_emitter_pages(const MoteEmitter *emitter) {
    return emitter->chain.pages + (emitter->kin ? emitter->kin->nursery.pages.count : 0);
}

/* Those that hold the living or the dead, up to its capacity. */
static inline double mote_slots_in_use(const MoteGroup *group, const MoteInstance *instance) {
    const MoteEmitter *emitter = &group->emitters.items[instance->row];
    double used = (double)emitter->chain.slots + (emitter->kin ? emitter->kin->nursery.cursor % PAGE_SLOTS : 0);
    return fmin(used, mote_capacity(group->definition, instance->params));
}

/* Gives the emitter its kin, if it has none yet. */
MoteStatus mote_kin_join(MoteGroup *group, MoteEmitter *emitter);

/* That of the frame that is being simulated. */
MoteSpell *mote_kin_spell(MoteKin *kin, uint32_t frame);

/* The most particles that it can have had since the last report, but for children born since. */
double mote_kin_known(const MoteKin *kin);

/* Whether it may have particles, or events, that no report has shown. */
bool mote_kin_is_pending(const MoteKin *kin);

/* The children that it has been allowed since the last report. */
uint32_t mote_kin_promised(const MoteKin *kin);

/* Sets pages aside for its `expected` children, born near `origin`. If it fails, it allows as many as it has room for.
 */
MoteStatus mote_kin_offer(MoteWorld *world, MoteGroup *group, const MoteInstance *instance, const ivec3 origin);

/* As `mote_chain_unschedule`. */
void mote_kin_unschedule(const MotePool *pool, MoteKin *kin);

/* One row of a report. */
typedef struct MoteKinReport {
    uint32_t frame, living, cursor, children;
} MoteKinReport;

void mote_kin_receive(MoteWorld *world, MoteGroup *group, const MoteInstance *instance, MoteKinReport report);

/* Gives its nursery's pages back, and forgets it. */
void mote_kin_leave(MoteWorld *world, MoteGroup *group, uint32_t row);
