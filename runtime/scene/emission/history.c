#include "runtime/scene/emission/history.h"

#include "runtime/scene/emission/curved_births.h"
#include "runtime/scene/emission/emit_data.h"

/* The GPU ends a life a little before this margin (see `outlived`). It is an odd one, so that no birth falls on it. */
static const double EARLY_DEATH = 0.73e-5;

/* Less than any two bursts are apart, and more than a clock's rounding. */
static const double MOMENT = 1e-6;

/* A particle that only `mote_burst_keeps_one` keeps is not in the running count, so its id comes from here on. */
static const double SPARE_IDS = 0x1p31;

static double oldest_birth(const MoteEmitterDefinition *definition, const MoteInstance *instance, double clock) {
    return fmax(-1, clock - mote_longest_life(definition, instance->params) + EARLY_DEATH);
}

static void forget_before(MoteHistory *history, double time) {
    uint32_t pauses = 0;
    uint32_t queued_emits = 0;
    for (; pauses < history->pauses.count && history->pauses.items[pauses].end < time; pauses++) {
        history->horizon = history->pauses.items[pauses].end;
    }
    for (; queued_emits < history->queued_emits.count && history->queued_emits.items[queued_emits].time < time;
         queued_emits++) {
        history->forgotten += history->queued_emits.items[queued_emits].queued_emit.count;
        free(history->queued_emits.items[queued_emits].queued_emit.data);
    }
    MOTE_DROP_FIRST(history->pauses, pauses);
    MOTE_DROP_FIRST(history->queued_emits, queued_emits);
}

static MoteStatus add_pause(MoteHistory *history, MoteSpan pause) {
    uint32_t count = history->pauses.count;
    if (count == 0 || history->pauses.items[count - 1].end != pause.start) return MOTE_PUSH(history->pauses, pause);
    history->pauses.items[count - 1].end = pause.end;
    return MOTE_OK;
}

/* The history takes over their data. */
static MoteStatus take_queued_emits(MoteHistory *history, MoteEmitter *emitter) {
    MoteStatus status =
        MOTE_RESERVE(history->queued_emits, (size_t)history->queued_emits.count + emitter->queued_emits.count);
    for (uint32_t i = 0; i < emitter->queued_emits.count && status == MOTE_OK; i++) {
        history->queued_emits.items[history->queued_emits.count++] =
            (MotePastQueuedEmit){emitter->queued_emits.items[i], emitter->clock};
        emitter->queued_emits.items[i].data = NULL;
    }
    mote_queued_emits_clear(emitter);
    return status;
}

MoteStatus mote_history_record(const MoteEmitterDefinition *definition, const MoteInstance *instance,
                               MoteEmitter *emitter, double end, bool takes_queued_emits) {
    bool pauses = !mote_is_emitting(definition, instance, emitter);
    uint32_t queued_emits = takes_queued_emits ? emitter->queued_emits.count : 0;
    if (!emitter->history && (pauses || queued_emits)) {
        emitter->history = calloc(1, sizeof *emitter->history);
        if (!emitter->history) return MOTE_FAIL_MEMORY();
    }
    MoteHistory *history = emitter->history;
    if (!history) return MOTE_OK;
    if (pauses) MOTE_TRY(add_pause(history, (MoteSpan){mote_bursts_done_until(emitter), end + MOTE_TIME_SLACK}));
    if (takes_queued_emits) MOTE_TRY(take_queued_emits(history, emitter));
    forget_before(history, oldest_birth(definition, instance, end));
    return MOTE_OK;
}

void mote_history_free(MoteEmitter *emitter) {
    if (!emitter->history) return;
    for (uint32_t i = 0; i < emitter->history->queued_emits.count; i++)
        free(emitter->history->queued_emits.items[i].queued_emit.data);
    MOTE_FREE(emitter->history->pauses);
    MOTE_FREE(emitter->history->queued_emits);
    free(emitter->history);
    emitter->history = NULL;
}

typedef struct Walk {
    const MoteHistory *history;
    MoteBirthsVisitor *visit;
    void *user;
    MoteSpan span;
    double rate;
    const MoteRateCurve *curve;  /* or null */
    double reached;              /* births up to this time have been visited */
    double bursts, requested;    /* the births of each up to then. Those of bursts may have a fraction */
    uint32_t pause, queued_emit; /* the first that are not yet past */
} Walk;

static double steady_births(const Walk *walk, double time) {
    if (walk->curve) return floor(walk->rate * mote_rate_curve_area(walk->curve, time) + MOTE_BIRTH_SLACK);
    return floor(walk->rate * fmax(0, fmin(time, walk->span.end + MOTE_TIME_SLACK) - walk->span.start));
}

/* Rounded as a stateful emitter's `burst_accumulator` does it. */
static double burst_births(const Walk *walk) { return floor(walk->bursts + 0.999); }

static double next_id(const Walk *walk) {
    return steady_births(walk, walk->reached) + burst_births(walk) + walk->requested;
}

/* Visits the births of its rate from where it has reached up to `end`. `before` is how many came earlier. */
static bool visit_steady(const Walk *walk, MotePastBirths births, double before, double end) {
    if (!walk->curve) {
        births.interval = 1 / walk->rate;
        births.time = walk->span.start + (before + 1) / walk->rate;
        return walk->visit(walk->user, births);
    }
    MoteSpan span = {fmax(walk->reached, walk->span.start), end};
    MoteCurvedBirths curved = {walk->curve, span, births.count, (before + 1) / walk->rate, .stride = 1 / walk->rate};
    while (curved.count >= 1) {
        MoteEvenBirths run = mote_curved_births_next(&curved);
        if (!walk->visit(walk->user, (MotePastBirths){run.count, births.id, run.time, run.interval, NULL}))
            return false;
        births.id += run.count;
    }
    return true;
}

static bool walk_steady(Walk *walk, double until) {
    while (walk->reached < until) {
        const MoteSpan *pause =
            walk->pause < walk->history->pauses.count ? &walk->history->pauses.items[walk->pause] : NULL;
        bool paused = pause && pause->start <= walk->reached;
        double end = pause ? fmin(until, paused ? pause->end : pause->start) : until;
        double before = steady_births(walk, walk->reached);
        MotePastBirths births = {.count = steady_births(walk, end) - before, .id = next_id(walk)};
        if (!paused && births.count > 0 && !visit_steady(walk, births, before, end)) return false;
        walk->reached = fmax(walk->reached, end);
        if (paused && pause->end < until) walk->pause++;
    }
    return true;
}

static bool walk_until(Walk *walk, double until) {
    for (; walk->queued_emit < walk->history->queued_emits.count; walk->queued_emit++) {
        const MotePastQueuedEmit *past = &walk->history->queued_emits.items[walk->queued_emit];
        if (past->time > until) break;
        bool lives = past->time >= walk->reached - MOTE_TIME_SLACK;
        if (!walk_steady(walk, past->time + MOTE_TIME_SLACK)) return false;
        MotePastBirths births = {past->queued_emit.count, next_id(walk), past->time, 0, &past->queued_emit};
        if (lives && !walk->visit(walk->user, births)) return false;
        walk->requested += births.count;
    }
    return walk_steady(walk, until);
}

static bool is_paused(const Walk *walk, double time) {
    for (uint32_t i = walk->pause; i < walk->history->pauses.count; i++) {
        const MoteSpan *pause = &walk->history->pauses.items[i];
        if (time <= pause->end) return time > pause->start;
    }
    return false;
}

bool mote_history_walk(const MoteEmitterDefinition *definition, const MoteInstance *instance,
                       const MoteEmitter *emitter, double quality, MoteBirthsVisitor *visit, void *user) {
    static const MoteHistory none;
    if (!emitter->started) return true;
    MoteSchedule schedule = mote_schedule_of(definition, instance, emitter);
    MoteRateCurve curve;
    if (mote_has_rate_curve(definition)) mote_rate_curve_open(&curve, schedule);
    const MoteHistory *history = emitter->history ? emitter->history : &none;
    Walk walk = {
        .history = history,
        .visit = visit,
        .user = user,
        .span = mote_emitting_span(schedule),
        .rate = mote_rate_of(definition, instance, emitter) * quality,
        .curve = mote_has_rate_curve(definition) ? &curve : NULL,
        .reached = oldest_birth(definition, instance, emitter->clock),
        .requested = history->forgotten,
    };
    if (history->horizon > 0) walk.reached = fmax(walk.reached, history->horizon);
    double now = emitter->clock + MOTE_TIME_SLACK;
    double count = 0;
    double time = mote_next_burst(schedule, walk.reached, &count);
    walk.bursts = quality * mote_burst_births(schedule, isfinite(time) ? time - MOMENT : now);

    for (int bursts = 0; time <= now; bursts++) {
        if (bursts == MOTE_MAX_LIVING_BURSTS || !walk_until(&walk, time + MOTE_TIME_SLACK)) return false;
        MotePastBirths births = {.count = -burst_births(&walk), .id = next_id(&walk), .time = time};
        walk.bursts += count * quality;
        births.count += burst_births(&walk);
        if (births.count == 0 && mote_burst_keeps_one(schedule, time, count, quality)) {
            births.count = 1;
            births.id = SPARE_IDS + floor(mote_burst_births(schedule, time - MOMENT));
        }
        if (births.count > 0 && !is_paused(&walk, time) && !visit(user, births)) return false;
        time = mote_next_burst(schedule, time, &count);
    }
    return walk_until(&walk, now);
}
