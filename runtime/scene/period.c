#include "runtime/scene/period.h"

#include "runtime/scene/budget/budget.h"
#include "runtime/scene/horizon.h"
#include "runtime/scene/step_length.h"
#include "runtime/scene/world_physics.h"

/* The most steps for one instance in one period. They are a little over an hour of the longest. */
enum { MAX_STEPS = 120000 };

/* A budget's instances get fewer, so that they cannot stall the game. In a frame they also get what the world's own
 * time takes, up to enough for one stride of an hour's advance. */
enum { BUDGET_STEPS = 256, BUDGET_PREWARM_STEPS = 1024, BUDGET_STRIDE_STEPS = 2048 };

/* Time is skipped only where that saves more steps than this. */
enum { SKIPPED_STEPS = 256 };

/* Where skipping would change ids or the count of dropped births, up to this many are taken in its place. They are
 * five minutes of the longest. */
enum { MODEST_STEPS = 9000 };

/* Less than this is what is left of a prewarm by rounding. */
static const double SLIVER = 1e-9;

double mote_own_prewarm(const MoteEmitterBatch *batch, const MoteInstance *instance) {
    double replay = batch->emitters.items[instance->row].replay;
    return replay > 0 ? replay : mote_value(batch->definition->prewarm, instance->params);
}

/* Children move for as long as any parent is prewarmed. */
static double prewarm_of(const MoteEmitterBatch *batch, const MoteInstance *instance) {
    if (batch->emitters.items[instance->row].warmed) return -1;
    double seconds = mote_own_prewarm(batch, instance);
    if (!batch->definition->pipeline.has_parents) return seconds;
    for (const MoteEmitterBatch *other = instance->effect->batches; other->definition; other++) {
        if (mote_child_channels(other->definition) && !other->emitters.items[instance->row].warmed)
            seconds = fmax(seconds, mote_own_prewarm(other, instance));
    }
    return seconds > 0 ? seconds : -1;
}

double mote_period_seconds(const MotePeriod *period, const MoteEmitterBatch *batch, const MoteInstance *instance) {
    switch (period->kind) {
    case MOTE_PERIOD_FRAME:
        return mote_frame_seconds(period, instance);
    case MOTE_PERIOD_PREWARM:
        return prewarm_of(batch, instance);
    default:
        return instance == period->only ? period->seconds : -1;
    }
}

/* The short steps that one instance needs. */
typedef struct Need {
    bool takes_part;
    double seconds; /* that they must cover, up to the period's end */
    double length;  /* of each, at most */
    double skipped; /* the share of its time that comes before them */
} Need;

static double steps_in(double seconds, double length) { return fmax(1, ceil(seconds / length - 1e-3)); }

static bool all_need_short_steps(const MoteWorld *world) {
    return isfinite(world->options.max_particles) || mote_world_physics_any(world);
}

static int most_steps(const MoteWorld *world, const MotePeriod *period, const MoteInstance *instance, Need need) {
    if (period->kind == MOTE_PERIOD_REPLAY || !mote_budget_of(world, instance)) return MAX_STEPS;
    if (period->kind == MOTE_PERIOD_PREWARM) return BUDGET_PREWARM_STEPS;
    return (int)fmax(BUDGET_STEPS, fmin(steps_in(period->seconds, need.length), BUDGET_STRIDE_STEPS));
}

static Need need_of(const MoteWorld *world, MotePeriod *period, const MoteInstance *instance) {
    Need need = {.length = MOTE_LONGEST_STEP};
    bool all_are_short = all_need_short_steps(world);
    for (const MoteEmitterBatch *batch = instance->effect->batches; batch && batch->definition; batch++) {
        double seconds = mote_period_seconds(period, batch, instance);
        const MoteEmitterDefinition *definition = batch->definition;
        need.takes_part |= seconds >= 0;
        if (seconds <= 0 || definition->pipeline.stateless || !(definition->needs_short_steps || all_are_short))
            continue;
        need.seconds = MOTE_MAX(need.seconds, seconds);
        double length = mote_step_length(world, period, batch, instance);
        need.length = MOTE_MIN(need.length, length);
    }
    if (need.seconds <= SKIPPED_STEPS * need.length) return need;
    MoteHorizon horizon = mote_horizon(world, period, instance);
    double kept = horizon.seconds + need.length;
    if (need.seconds - kept <= SKIPPED_STEPS * need.length) return need;
    double modest = fmin(MODEST_STEPS, most_steps(world, period, instance, need));
    if (!horizon.is_exact && steps_in(need.seconds, need.length) <= modest) return need;
    need.skipped = 1 - kept / need.seconds;
    need.seconds = kept;
    return need;
}

static MoteStatus check_need(Need need, int most, const char *subject) {
    double steps = steps_in(need.seconds, need.length);
    if (steps <= most) return MOTE_OK;
    return MOTE_FAIL(MOTE_BAD_ARGUMENT,
                     "%swould need %.0f steps for the %.6g s that its particles depend on, and the limit is %d",
                     subject, steps, need.seconds, most);
}

MoteStatus mote_period_check(const MoteWorld *world, MotePeriod period, bool *is_best_whole) {
    bool skips = false;
    bool must_split = false;
    for (uint32_t i = 0; i < world->effects.count; i++) {
        const MoteEffect *effect = world->effects.items[i];
        if (!effect->definition.needs_short_steps && !all_need_short_steps(world)) continue;
        for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
            Need need = need_of(world, &period, instance);
            bool is_excused = !period.only && mote_budget_of(world, instance);
            if (is_excused && steps_in(need.seconds, need.length) > MAX_STEPS) continue;
            MOTE_TRY(check_need(need, MAX_STEPS, period.only ? "seek: the effect " : "advance: an effect "));
            skips |= need.skipped > 0;
            must_split |= steps_in(need.seconds, need.length) > most_steps(world, &period, instance, need);
        }
    }
    *is_best_whole = skips && !must_split;
    return MOTE_OK;
}

static bool is_all_asleep(const MoteEffect *effect) {
    const MoteInstance *instance = effect->oldest;
    while (effect->definition.sleeps && instance && instance->asleep) instance = instance->newer;
    return instance == NULL;
}

static void forget_refusals(MoteEffect *effect) {
    for (MoteInstance *instance = effect->oldest; instance; instance = instance->newer) instance->is_refused = false;
    effect->has_refusals = false;
}

static void divide_finely(const MoteWorld *world, MotePeriod *period, MoteEffect *effect) {
    double steps = period->kind != MOTE_PERIOD_PREWARM;
    double longest = 0;
    effect->prewarm_step = MOTE_LONGEST_STEP;
    for (MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        Need need = need_of(world, period, instance);
        instance->skips = need.skipped > 0;
        if (!need.takes_part) continue;
        double own_steps = steps_in(need.seconds, need.length);
        if (own_steps > BUDGET_STEPS && check_need(need, most_steps(world, period, instance, need), "") != MOTE_OK) {
            instance->is_refused = effect->has_refusals = true;
            mote_effect_set_time_error(effect);
            continue;
        }
        if (instance->skips) instance->skipped = effect->skipped = need.skipped;
        steps = MOTE_MAX(steps, own_steps);
        longest = MOTE_MAX(longest, need.seconds);
        effect->prewarm_step = MOTE_MIN(effect->prewarm_step, need.length);
    }
    if (period->kind == MOTE_PERIOD_PREWARM && steps > 0) steps = steps_in(longest, effect->prewarm_step);
    effect->steps = (uint32_t)steps + (effect->skipped > 0);
}

void mote_period_divide(const MoteWorld *world, MotePeriod *period, MoteEffect *effect) {
    if (effect->has_refusals) forget_refusals(effect);
    effect->steps = 0;
    effect->skipped = 0;
    if (!effect->oldest || (period->only && period->only->effect != effect)) return;
    if (period->kind == MOTE_PERIOD_FRAME && is_all_asleep(effect)) return;
    if (period->kind == MOTE_PERIOD_PREWARM || effect->definition.needs_short_steps || all_need_short_steps(world)) {
        divide_finely(world, period, effect);
    } else {
        effect->steps = 1;
    }
}

/* All prewarms end together, so an emitter sits out the steps that come before its own starts. */
static double prewarm_step_seconds(const MoteEffect *effect, double seconds, uint32_t number, bool is_first) {
    uint32_t later = effect->steps - 1 - number;
    double left = seconds - later * effect->prewarm_step;
    if (later > 0 && left < SLIVER) return -1;
    return is_first ? left : fmin(left, effect->prewarm_step);
}

double mote_step_seconds(const MotePeriod *period, const MoteEmitterBatch *batch, const MoteInstance *instance,
                         uint32_t number) {
    const MoteEffect *effect = instance->effect;
    double seconds = instance->is_refused ? -1 : mote_period_seconds(period, batch, instance);
    bool has_skip = effect->skipped > 0;
    if (seconds < 0 || (has_skip && number == 0 && !instance->skips)) return -1;
    if (period->kind == MOTE_PERIOD_PREWARM)
        return prewarm_step_seconds(effect, seconds, number, number == (has_skip && !instance->skips));
    if (!has_skip) return seconds / effect->steps;
    double skipped = instance->skips ? seconds * instance->skipped : 0;
    return number == 0 ? skipped : (seconds - skipped) / (effect->steps - 1);
}

MotePathShare mote_step_path(const MotePeriod *period, const MoteEffect *effect, double skipped, uint32_t number) {
    double start = period->path_from + (period->path_to - period->path_from) * skipped;
    uint32_t skips = effect->skipped > 0;
    if (number < skips) return (MotePathShare){period->path_from, start};
    double share = (period->path_to - start) / (effect->steps - skips);
    return (MotePathShare){start + share * (number - skips),
                           number + 1 == effect->steps ? period->path_to : start + share * (number - skips + 1)};
}

bool mote_is_emptied_by_skip(const MoteWorld *world, const MoteEmitterDefinition *definition) {
    return !definition->pipeline.stateless && (!definition->has_closed_form || mote_world_physics_any(world));
}
