#include "runtime/scene/emission/emission.h"

#include "runtime/scene/budget/usage.h"
#include "runtime/scene/emission/curved_births.h"
#include "runtime/scene/emission/emit_params.h"
#include "runtime/scene/node_path.h"
#include "runtime/scene/paged/instance_data.h"
#include "runtime/scene/paged/late_births.h"
#include "runtime/scene/paged/ribbon_strips.h"

/* Past `max_distance`, bursts that repeat for ever are left out unless their particles live longer than this. */
static const double LONG_LIFE = 10;

/* In seconds. A shorter step goes through each of its bursts. */
static const double LONG_STEP = 60;

/* A part of a step, in which the emitter holds still or goes straight. */
typedef struct Piece {
    double start, end;
    bool is_measured;                 /* the other fields are set */
    const MoteCoordinateFrame *frame; /* null if births follow the travel */
    const float *inherited_velocity;  /* null if they inherit nothing */
    MotePathSegment segment;          /* of no length while it holds still */
    vec3 velocity;
} Piece;

static MoteNode *node_of(const MoteStep *step) { return mote_emitter_node(step->instance, step->emitter); }

static MoteSchedule schedule_of(const MoteStep *step) {
    return mote_schedule_of(step->batch->definition, step->instance, step->emitter);
}

static bool is_moving(const MoteStep *step) {
    return step->path_from < step->path_to && step->start < step->end &&
           mote_node_is_moving(node_of(step), step->world->tick);
}

static MotePose pose_at(const MoteStep *step, double time) {
    double share = (time - step->start) / (step->end - step->start);
    double along = step->path_from + (step->path_to - step->path_from) * share;
    return mote_node_pose_along(node_of(step), step->world->tick, along);
}

static void measure_segment(const MoteStep *step, Piece *piece) {
    MotePathSegment *segment = &piece->segment;
    *segment = (MotePathSegment){pose_at(step, piece->start), pose_at(step, piece->end), 0};
    for (int i = 0; i < 3; i++) {
        double moved = segment->to.position[i] - segment->from.position[i];
        segment->length += moved * moved;
        piece->velocity[i] = piece->end > piece->start ? (float)(moved / (piece->end - piece->start)) : 0;
    }
    segment->length = sqrt(segment->length);
}

/* Leaves the rest unset, since a piece with no births needs none of it. */
static void begin_piece(Piece *piece, double start, double end) {
    piece->start = start;
    piece->end = end;
    piece->is_measured = false;
}

static inline void measure_piece(const MoteStep *step, Piece *piece) {
    if (piece->is_measured) return;
    bool moving = is_moving(step);
    bool local = step->batch->definition->local;
    piece->is_measured = true;
    piece->segment.length = 0;
    if (moving) measure_segment(step, piece);
    piece->inherited_velocity = moving && !local ? piece->velocity : NULL;
    piece->frame = local ? &mote_identity_frame : moving ? NULL : mote_node_frame(node_of(step));
}

static void add_on_piece(MoteStep *step, const Piece *piece, double count, double along, double stride) {
    double seconds = piece->end - piece->start;
    MoteBirthRun run = {
        .count = count,
        .time = piece->start + along * seconds,
        .interval = stride * seconds,
        .frame = piece->frame,
        .segment = piece->frame ? NULL : &piece->segment,
        .along = along,
        .stride = stride,
        .inherited_velocity = piece->inherited_velocity,
        .life = mote_longest_life(step->batch->definition, step->instance->params),
    };
    mote_births_add(step, &run);
}

/* Spreads `owed` births evenly over the piece, with the fraction that `accumulator` carries between pieces. */
static inline void pay(MoteStep *step, Piece *piece, double owed, double slack, double *accumulator) {
    if (!(owed > 0 && owed < INFINITY)) return;
    double before = *accumulator;
    double total = before + owed;
    double reached = total + MOTE_MIN(slack, 0.01);
    if (reached < 1) {
        *accumulator = total;
        return;
    }
    double count = floor(reached);
    *accumulator = total - count;
    measure_piece(step, piece);
    add_on_piece(step, piece, count, MOTE_MIN(1, (1 - before) / owed), 1 / owed);
}

/* The same for a rate that follows a curve. Births that only take their ids need no times, so they go in one run. */
static void pay_along_curve(MoteStep *step, Piece *piece, double rate) {
    MoteRateCurve curve;
    mote_rate_curve_open(&curve, schedule_of(step));
    double area = mote_rate_curve_area(&curve, piece->start);
    double before = step->emitter->rate_accumulator;
    double total = before + rate * (mote_rate_curve_area(&curve, piece->end) - area);
    double reached = before + rate * (mote_rate_curve_area(&curve, piece->end + MOTE_TIME_SLACK) - area);
    if (!(total > before && total < INFINITY)) return;
    double count = fmax(floor(fmin(reached, total + 0.01) + MOTE_BIRTH_SLACK), 0);
    step->emitter->rate_accumulator = total - count;
    if (count < 1) return;

    measure_piece(step, piece);
    const MoteEmitterDefinition *definition = step->batch->definition;
    MoteCurvedBirths births = {
        &curve, {piece->start, piece->end}, count, area + (1 - before) / rate, .stride = 1 / rate};
    double life = definition->pipeline.has_triggers ? INFINITY : mote_longest_life(definition, step->instance->params);
    double overdue = mote_curved_births_pass(&births, step->is_skipped ? INFINITY : step->end - life);
    if (overdue > 0) add_on_piece(step, piece, overdue, 0, 0);
    double seconds = piece->end - piece->start;
    while (births.count >= 1 && !mote_bars_births(step->budget)) {
        MoteEvenBirths run = mote_curved_births_next(&births);
        add_on_piece(step, piece, run.count, (run.time - piece->start) / seconds, run.interval / seconds);
    }
}

static int piece_count(const MoteStep *step, double seconds) {
    if (!is_moving(step)) return 1;
    double share = (step->path_to - step->path_from) * seconds / (step->end - step->start);
    return (int)fmin(MOTE_MAX_PIECES, 1 + mote_node_turn(node_of(step), step->world->tick) * share / MOTE_PIECE_TURN);
}

static void emit_steadily(MoteStep *step, double start, double end) {
    const MoteEmitterDefinition *definition = step->batch->definition;
    double quality = mote_quality_of(step->world, definition);
    double rate = mote_rate_of(definition, step->instance, step->emitter) * quality;
    double per_meter = mote_value(definition->rate_per_meter, step->instance->params) * quality;
    MoteSpan span = mote_emitting_span(schedule_of(step));
    start = MOTE_MAX(start, span.start);
    end = MOTE_MIN(end, span.end);
    if (end <= start || step->instance->distance_culled || (rate == 0 && per_meter == 0)) return;

    int pieces = piece_count(step, end - start);
    for (int i = 1; i <= pieces; i++) {
        Piece piece;
        begin_piece(&piece, start, i == pieces ? end : start + (end - start) / (pieces - i + 1));
        if (mote_has_rate_curve(definition)) {
            pay_along_curve(step, &piece, rate);
        } else {
            pay(step, &piece, rate * (piece.end - piece.start), rate * MOTE_TIME_SLACK,
                &step->emitter->rate_accumulator);
        }
        start = piece.end;
        if (per_meter == 0) continue;
        measure_piece(step, &piece);
        pay(step, &piece, per_meter * piece.segment.length, 1e-6, &step->emitter->meter_accumulator);
    }
}

/* Any other burst would be missed by a camera that came near while its particles lived. */
static bool is_culled_by_distance(const MoteEmitterDefinition *definition, const MoteParam *params) {
    return mote_longest_life(definition, params) <= LONG_LIFE && mote_bursts_are_endless(definition, params);
}

/* A burst's piece is a short one around it, which gives it the emitter's velocity as well as its place. */
static void emit_burst(MoteStep *step, double time, double count) {
    if (step->instance->distance_culled && is_culled_by_distance(step->batch->definition, step->instance->params))
        return;
    if (count > 1 && !step->emitter->ribbon_strip.flows) mote_ribbon_strip_break(&step->emitter->ribbon_strip);
    double reach = (step->end - step->start) / piece_count(step, step->end - step->start) / 2;
    Piece piece;
    begin_piece(&piece, fmax(step->start, time - reach), fmin(step->end, time + reach));
    measure_piece(step, &piece);
    add_on_piece(step, &piece, count, piece.end > piece.start ? (time - piece.start) / (piece.end - piece.start) : 0,
                 0);
}

/* In a long step, counts off the bursts whose particles are all dead by its end, without going through each. It gives
 * the time that it has reached. */
static double pass_dead_bursts(MoteStep *step) {
    const MoteEmitterDefinition *definition = step->batch->definition;
    const MoteParam *params = step->instance->params;
    if (step->end - step->start < LONG_STEP || step->budget) return step->start;
    double until = step->end - (step->is_skipped ? 0 : mote_longest_life(definition, params)) - 1;
    if (until <= step->start) return step->start;
    /* It stops just short of a burst, so that rounding cannot count that one twice. */
    double count = 0;
    double next = mote_next_burst(schedule_of(step), until, &count);
    if (next < until + 0.5) until = next - 1e-5;
    count = mote_burst_births(schedule_of(step), until) -
            mote_burst_births(schedule_of(step), mote_bursts_done_until(step->emitter));
    double owed = step->emitter->burst_accumulator + count * mote_quality_of(step->world, definition);
    step->emitter->burst_accumulator = owed - floor(owed + 0.5);
    mote_emitter_skip_ids(step->emitter, floor(owed + 0.5));
    emit_steadily(step, step->start, until);
    return until;
}

void mote_emit_scheduled(MoteStep *step) {
    const MoteEmitterDefinition *definition = step->batch->definition;
    if (!mote_is_emitting(definition, step->instance, step->emitter)) return;
    double reached = definition->bursts.count ? pass_dead_bursts(step) : step->start;
    double after = reached > step->start ? reached : mote_bursts_done_until(step->emitter);
    while (definition->bursts.count) {
        double count = 0;
        after = mote_next_burst(schedule_of(step), after, &count);
        if (after > step->end + MOTE_TIME_SLACK) break;
        if (step->budget && !mote_charge_burst(step)) return;
        double time = fmin(after, step->end);
        emit_steadily(step, reached, time);
        double quality = mote_quality_of(step->world, definition);
        double owed = step->emitter->burst_accumulator + count * quality;
        step->emitter->burst_accumulator = owed - floor(owed + 0.5);
        bool keeps_one = owed < 0.5 && mote_burst_keeps_one(schedule_of(step), after, count, quality);
        emit_burst(step, time, keeps_one ? 1 : floor(owed + 0.5));
        reached = time;
    }
    emit_steadily(step, reached, step->end);
}

static MoteStatus add_param_row(MoteStep *step, const MoteParam *params, uint32_t *address) {
    if (step->batch->definition->params.count == 0) return MOTE_OK;
    MOTE_TRY(mote_param_row_add(step->world, step->batch, step->instance, params, address));
    step->param_rows++;
    return MOTE_OK;
}

/* Adds the data of all the queued emits to the rows, in order. That comes before any copy of the row with other params,
 * since those must be the last. */
static MoteStatus add_emit_data(const MoteStep *step) {
    const MoteEmitterDefinition *definition = step->batch->definition;
    MoteRows *rows = &step->world->shared.rows;
    uint32_t vectors = mote_emit_data_vectors(definition);
    for (uint32_t i = 0; i < step->emitter->queued_emits.count; i++) {
        const MoteEmitData *data = step->emitter->queued_emits.items[i].data;
        if (!data) continue;
        MOTE_TRY(MOTE_RESERVE(rows->vectors, (size_t)rows->vectors.count + vectors));
        for (uint32_t n = 0; n < vectors; n++)
            mote_emit_data_write(data, definition, n, rows->vectors.items[rows->vectors.count++].numbers);
    }
    return MOTE_OK;
}

void mote_emit_queued(MoteStep *step) {
    uint32_t next_data = step->world->shared.rows.vectors.count;
    bool has_data = add_emit_data(step) == MOTE_OK;
    Piece piece;
    begin_piece(&piece, step->start, step->end);
    measure_piece(step, &piece);
    MoteEmitParams walk;
    for (uint32_t i = 0; i < step->emitter->queued_emits.count; i++) {
        const MoteQueuedEmit *queued_emit = &step->emitter->queued_emits.items[i];
        const MoteParam *params = mote_emit_params_of(&walk, step->instance, step->emitter, i);
        MoteBirthRun run = {.count = queued_emit->count,
                            .time = step->start,
                            .frame = &queued_emit->frame,
                            .inherited_velocity = piece.inherited_velocity,
                            .extra_velocity = queued_emit->extra_velocity,
                            .life = mote_longest_life(step->batch->definition, params),
                            .data = queued_emit->data ? next_data : 0,
                            .has_looks = mote_emit_data_has_looks(queued_emit->data)};
        if (run.data) next_data += mote_emit_data_vectors(step->batch->definition);
        if ((run.data && !has_data) ||
            (params != step->instance->params && add_param_row(step, params, &run.param_row) != MOTE_OK)) {
            step->world->dropped += run.count;
            mote_effect_set_pending_error(step->instance->effect);
            continue;
        }
        mote_births_add(step, &run);
    }
    mote_queued_emits_clear(step->emitter);
}
