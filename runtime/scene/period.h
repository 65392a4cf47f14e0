/* Divides a stretch of time into steps. */
#pragma once

#include "runtime/scene/effect.h"

/* Whether the births of a period can fill a cap. Each is nearer to that than the one before. */
typedef enum MoteCapReach {
    MOTE_CAP_UNKNOWN,
    MOTE_CAP_OUT_OF_REACH,
    MOTE_CAP_REACHED_AT_FIRST, /* only until those that are alive at its start have died */
    MOTE_CAP_IN_REACH
} MoteCapReach;

/* A stretch of time, which each effect divides into its own number of steps. */
typedef struct MotePeriod {
    enum { MOTE_PERIOD_FRAME, MOTE_PERIOD_PREWARM, MOTE_PERIOD_REPLAY } kind;
    double seconds;
    double path_from, path_to;
    const MoteInstance *only; /* for a replay */

    /* These are worked out for the whole world, when an instance first needs them. */
    MoteCapReach world_reach;
    bool has_world_rate;
    double world_rate; /* births a second */
} MotePeriod;

/* Sets the effect's `steps`. An instance that would take too many is refused: it takes no part, and its effect has an
 * error. */
void mote_period_divide(const MoteWorld *world, MotePeriod *period, MoteEffect *effect);

/* Fails if an instance would take too many steps. A budget's instance cannot make a frame fail. It sets `is_best_whole`
 * if some instance would skip time, and no budget's instance needs the period to be split. */
MoteStatus mote_period_check(const MoteWorld *world, MotePeriod period, bool *is_best_whole);

/* How long the period lasts for one emitter. It is negative for one that takes no part. */
double mote_period_seconds(const MotePeriod *period, const MoteEmitterBatch *batch, const MoteInstance *instance);

static inline double mote_frame_seconds(const MotePeriod *period, const MoteInstance *instance) {
    return instance->paused || instance->asleep ? -1 : period->seconds * instance->time_scale;
}

/* Whether the period is a frame that all of the effect's instances divide evenly, as nearly all are. A step then lasts
 * its share of `mote_frame_seconds`. */
static inline bool mote_is_even_frame(const MotePeriod *period, const MoteEffect *effect) {
    return period->kind == MOTE_PERIOD_FRAME && effect->skipped == 0 && !effect->has_refusals;
}

/* The part of an emitter's prewarm in which its own rates and bursts run. A child spends the rest waiting for its
 * parents. */
double mote_own_prewarm(const MoteEmitterBatch *batch, const MoteInstance *instance);

/* The same as `mote_period_seconds`, for one step of a period that has been divided. */
double mote_step_seconds(const MotePeriod *period, const MoteEmitterBatch *batch, const MoteInstance *instance,
                         uint32_t number);

/* A share of the nodes' paths. */
typedef struct MotePathShare {
    double from, to;
} MotePathShare;

/* What a step covers. `skipped` is the effect's or one of its instances'. */
MotePathShare mote_step_path(const MotePeriod *period, const MoteEffect *effect, double skipped, uint32_t number);

/* Whether the step that skips time leaves the emitter with no particles. Any other emitter takes it as a long step. */
bool mote_is_emptied_by_skip(const MoteWorld *world, const MoteEmitterDefinition *definition);
