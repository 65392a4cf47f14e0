#include "runtime/scene/emission.h"

#include "runtime/scene/schedule.h"

/* A path that bends is followed in straight pieces of at most this many radians, which stray 0.03% of its radius. */
static const double PIECE_TURN = 0.05;
enum { MAX_PIECES = 128 };

/* A straight piece of the emitter's path. */
typedef struct Piece {
    double start, end;
    const MotePose *from, *to;
    double length;
    vec3 velocity;
    MotePose poses[2];
} Piece;

static MoteNode *node_of(const MoteStep *step) { return mote_emitter_node(step->instance, step->emitter); }

static bool is_moving(const MoteStep *step) {
    return step->path_from < step->path_to && step->start < step->end &&
           mote_node_is_moving(node_of(step), step->world->tick);
}

static MotePose pose_at(const MoteStep *step, double time) {
    double share = (time - step->start) / (step->end - step->start);
    double along = step->path_from + (step->path_to - step->path_from) * share;
    return mote_node_pose_along(node_of(step), step->world->tick, along);
}

static void measure_piece(const MoteStep *step, double start, double end, Piece *piece) {
    static const MotePose own_frame = {.basis = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    piece->start = start;
    piece->end = end;
    piece->length = 0;
    glm_vec3_zero(piece->velocity);
    piece->from = piece->to = mote_node_pose(node_of(step));
    if (is_moving(step)) {
        piece->poses[0] = pose_at(step, start);
        piece->poses[1] = pose_at(step, end);
        piece->from = &piece->poses[0];
        piece->to = &piece->poses[1];
        for (int i = 0; i < 3; i++) {
            double moved = piece->to->position[i] - piece->from->position[i];
            piece->length += moved * moved;
            piece->velocity[i] = end > start ? (float)(moved / (end - start)) : 0;
        }
        piece->length = sqrt(piece->length);
    }
    if (step->group->definition->local) {
        piece->from = piece->to = &own_frame;
        glm_vec3_zero(piece->velocity);
    }
}

static void add_on_piece(MoteStep *step, const Piece *piece, double count, double along, double stride) {
    double seconds = piece->end - piece->start;
    MoteRun run = {
        .count = count,
        .time = piece->start + along * seconds,
        .interval = stride * seconds,
        .from = piece->from,
        .to = piece->to,
        .along = along,
        .stride = stride,
        .metres_apart = piece->from == piece->to ? 0 : piece->length * stride,
        .carrier = {piece->velocity[0], piece->velocity[1], piece->velocity[2]},
    };
    mote_births_add(step, &run);
}

/* Spreads `owed` births evenly over the piece, with the fraction that `debt` carries between pieces. */
static void pay(MoteStep *step, const Piece *piece, double owed, double slack, double *debt) {
    if (!(owed > 0 && owed < INFINITY)) return;
    double before = *debt;
    double total = before + owed;
    double reached = total + MOTE_MIN(slack, 0.01);
    if (reached < 1) {
        *debt = total;
        return;
    }
    double count = floor(reached);
    *debt = total - count;
    add_on_piece(step, piece, count, MOTE_MIN(1, (1 - before) / owed), 1 / owed);
}

static int piece_count(const MoteStep *step, double seconds) {
    if (!is_moving(step)) return 1;
    double share = (step->path_to - step->path_from) * seconds / (step->end - step->start);
    return (int)fmin(MAX_PIECES, 1 + mote_node_turn(node_of(step), step->world->tick) * share / PIECE_TURN);
}

static void emit_steadily(MoteStep *step, double start, double end) {
    const MoteEmitterDefinition *definition = step->group->definition;
    double rate = mote_rate_of(definition, step->instance, step->emitter) * step->world->quality;
    double per_meter = mote_value(definition->rate_per_meter, step->instance->params) * step->world->quality;
    MoteSpan span = mote_emitting_span(definition, step->instance->params);
    start = MOTE_MAX(start, span.start);
    end = MOTE_MIN(end, span.end);
    if (end <= start || (rate == 0 && per_meter == 0)) return;

    int pieces = piece_count(step, end - start);
    for (int i = 1; i <= pieces; i++) {
        Piece piece;
        measure_piece(step, start, i == pieces ? end : start + (end - start) / (pieces - i + 1), &piece);
        pay(step, &piece, rate * (piece.end - piece.start), rate * MOTE_TIME_SLACK, &step->emitter->rate_debt);
        pay(step, &piece, per_meter * piece.length, 1e-6, &step->emitter->meter_debt);
        start = piece.end;
    }
}

/* A burst's piece is a short one around it, which gives it the emitter's velocity as well as its place. */
static void emit_burst(MoteStep *step, double time, double count) {
    double reach = (step->end - step->start) / piece_count(step, step->end - step->start) / 2;
    Piece piece;
    measure_piece(step, fmax(step->start, time - reach), fmin(step->end, time + reach), &piece);
    add_on_piece(step, &piece, count, piece.end > piece.start ? (time - piece.start) / (piece.end - piece.start) : 0,
                 0);
}

void mote_emit_scheduled(MoteStep *step) {
    const MoteEmitterDefinition *definition = step->group->definition;
    if (!mote_is_emitting(definition, step->instance, step->emitter)) return;
    double reached = step->start;
    for (double after = mote_bursts_done_until(step->emitter); definition->bursts.count;) {
        double count = 0;
        after = mote_next_burst(definition, step->instance->params, after, &count);
        if (after > step->end + MOTE_TIME_SLACK) break;
        double time = fmin(after, step->end);
        emit_steadily(step, reached, time);
        double owed = step->emitter->burst_debt + count * step->world->quality;
        step->emitter->burst_debt = owed - floor(owed + 0.5);
        emit_burst(step, time, floor(owed + 0.5));
        reached = time;
    }
    emit_steadily(step, reached, step->end);
}

void mote_emit_requests(MoteStep *step) {
    Piece piece;
    measure_piece(step, step->start, step->end, &piece);
    for (uint32_t i = 0; i < step->emitter->requests.count; i++) {
        const MoteRequest *request = &step->emitter->requests.items[i];
        MoteRun run = {.count = request->count, .time = step->start, .from = &request->pose, .to = &request->pose};
        for (int axis = 0; axis < 3; axis++) {
            run.carrier[axis] = piece.velocity[axis];
            run.push[axis] = (float)request->push[axis];
        }
        mote_births_add(step, &run);
    }
    step->emitter->requests.count = 0;
}
