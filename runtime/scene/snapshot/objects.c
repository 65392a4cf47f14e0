#include "runtime/scene/snapshot/objects.h"

#include <float.h>

#include "runtime/gpu/particles/pages/page_serialize.h"
#include "runtime/scene/emission/history.h"
#include "runtime/scene/paged/child_state.h"

/* An accumulator holds a fraction of a birth. The rounding slack of a very high rate can add more. */
static const double GREATEST_ACCUMULATOR = 1e4;

enum { MOST_STEPS = 1 << 16, QUEUED_EMIT_BYTES = 84, PARAM_CHANGE_BYTES = 40 };

static void any_word(MoteSerializer *serializer, uint32_t *word) { mote_serialize_word(serializer, word, UINT32_MAX); }
static void a_time(MoteSerializer *serializer, double *time) {
    mote_serialize_doubles(serializer, time, 1, MOTE_LATEST_TIME);
}
static void a_total(MoteSerializer *serializer, double *total) {
    mote_serialize_doubles(serializer, total, 1, MOTE_GREATEST_COUNT);
}

static void an_amount(MoteSerializer *serializer, double *amount, double most) {
    mote_serialize_doubles(serializer, amount, 1, most);
    if (!mote_serializer_expect(serializer, *amount >= 0, "a count or a time is negative") && !serializer->written)
        *amount = 0;
}

static void serialize_transform(MoteSerializer *serializer, MoteTransform *transform) {
    mote_serialize_doubles(serializer, transform->position, 3, DBL_MAX);
    mote_serialize_floats(serializer, transform->rotation, 4, FLT_MAX);
    mote_serialize_floats(serializer, transform->scale, 3, FLT_MAX);
}

void mote_serialize_node(MoteSerializer *serializer, MoteNode *node) {
    serialize_transform(serializer, &node->local);
    serialize_transform(serializer, &node->previous);
    serialize_transform(serializer, &node->offset);
    any_word(serializer, &node->moving_tick);
    any_word(serializer, &node->jumped_tick);
    any_word(serializer, &node->moved_tick);
    any_word(serializer, &node->made_tick);
    mote_serialize_flag(serializer, &node->placed);
    mote_serialize_flag(serializer, &node->detached);
    node->stale |= !serializer->written;
}

void mote_serialize_instance(MoteSerializer *serializer, MoteInstance *instance) {
    any_word(serializer, &instance->seed);
    any_word(serializer, &(uint32_t){0}); /* unused */
    an_amount(serializer, &instance->time, MOTE_LATEST_TIME);
    mote_serialize_flag(serializer, &instance->stopped);
    mote_serialize_flag(serializer, &instance->hidden);
    mote_serialize_flag(serializer, &instance->distance_culled);
    mote_serialize_flag(serializer, &instance->was_finished);
}

static void serialize_queued_emit(MoteSerializer *serializer, MoteQueuedEmit *queued_emit) {
    an_amount(serializer, &queued_emit->count, MOTE_GREATEST_COUNT);
    for (int axis = 0; axis < 3; axis++) mote_serialize_floats(serializer, queued_emit->frame.axes[axis], 4, INFINITY);
    mote_serialize_origin(serializer, queued_emit->frame.origin);
    mote_serialize_word(serializer, &queued_emit->frame.upright, 1);
    mote_serialize_floats(serializer, queued_emit->extra_velocity, 3, INFINITY);
}

/* Says whether there is one of something, and while reading makes it. */
static void *optional(MoteSerializer *serializer, void *object, size_t bytes) {
    bool exists = object != NULL;
    mote_serialize_flag(serializer, &exists);
    if (serializer->written || !exists) return object;
    object = calloc(1, bytes);
    if (!object) serializer->status = MOTE_FAIL_MEMORY();
    return object;
}

static void serialize_history(MoteSerializer *serializer, MoteHistory *history) {
    MOTE_SERIALIZE_LIST(serializer, history->pauses, sizeof(MoteSpan));
    for (uint32_t i = 0; i < history->pauses.count; i++) {
        a_time(serializer, &history->pauses.items[i].start);
        a_time(serializer, &history->pauses.items[i].end);
    }
    MOTE_SERIALIZE_LIST(serializer, history->queued_emits, QUEUED_EMIT_BYTES);
    for (uint32_t i = 0; i < history->queued_emits.count; i++) {
        serialize_queued_emit(serializer, &history->queued_emits.items[i].queued_emit);
        a_time(serializer, &history->queued_emits.items[i].time);
    }
    an_amount(serializer, &history->forgotten, MOTE_GREATEST_COUNT);
    a_time(serializer, &history->horizon);
}

static void serialize_child_state(MoteSerializer *serializer, MoteChildState *child_state) {
    for (MoteFrameInFlight *in_flight = child_state->frames_in_flight;
         in_flight != child_state->frames_in_flight + MOTE_READBACK_LAG; in_flight++) {
        any_word(serializer, &in_flight->frame);
        mote_serialize_word(serializer, &in_flight->steps, MOST_STEPS);
        an_amount(serializer, &in_flight->seconds, MOTE_LATEST_TIME);
        an_amount(serializer, &in_flight->born, MOTE_GREATEST_COUNT);
        mote_serialize_flag(serializer, &in_flight->offered);
        mote_serialize_flag(serializer, &in_flight->closes);
        any_word(serializer, &in_flight->most);
        mote_serialize_header(serializer, &in_flight->header);
        mote_serialize_doubles(serializer, &in_flight->expiry, 1, INFINITY);
    }
    an_amount(serializer, &child_state->living, MOTE_GREATEST_COUNT);
    an_amount(serializer, &child_state->pace, UINT32_MAX);
    any_word(serializer, &child_state->children);
    any_word(serializer, &child_state->page_reserve.cursor);
    mote_serialize_header(serializer, &child_state->header);
    mote_serialize_flag(serializer, &child_state->must_close);
}

void mote_serialize_emitter(MoteSerializer *serializer, MoteEmitter *emitter) {
    an_amount(serializer, &emitter->clock, MOTE_LATEST_TIME);
    a_time(serializer, &emitter->clock_offset);
    an_amount(serializer, &emitter->replay, MOTE_LATEST_TIME);
    an_amount(serializer, &emitter->rate, MOTE_GREATEST_COUNT);
    double *const accumulators[] = {&emitter->rate_accumulator, &emitter->meter_accumulator,
                                    &emitter->burst_accumulator, &emitter->emit_accumulator};
    for (size_t i = 0; i < MOTE_COUNT(accumulators); i++)
        mote_serialize_doubles(serializer, accumulators[i], 1, GREATEST_ACCUMULATOR);
    bool *const flags[] = {&emitter->has_rate, &emitter->has_active, &emitter->active,
                           &emitter->started,  &emitter->warmed,     &emitter->resumed};
    for (size_t i = 0; i < MOTE_COUNT(flags); i++) mote_serialize_flag(serializer, flags[i]);
    any_word(serializer, &emitter->seed);
    any_word(serializer, &emitter->next_id);
    any_word(serializer, &emitter->first_frame);
    any_word(serializer, &emitter->birth_frame);
    mote_serialize_floats(serializer, emitter->force, 3, FLT_MAX);
    any_word(serializer, &emitter->ribbon_strip.number);
    any_word(serializer, &emitter->ribbon_strip.jumped_tick);
    mote_serialize_doubles(serializer, &emitter->ribbon_strip.arc_length, 1, DBL_MAX);
    mote_serialize_flag(serializer, &emitter->ribbon_strip.flows);

    MOTE_SERIALIZE_LIST(serializer, emitter->queued_emits, QUEUED_EMIT_BYTES);
    for (uint32_t i = 0; i < emitter->queued_emits.count; i++)
        serialize_queued_emit(serializer, &emitter->queued_emits.items[i]);
    emitter->history = optional(serializer, emitter->history, sizeof *emitter->history);
    if (emitter->history) serialize_history(serializer, emitter->history);
    emitter->child_state = optional(serializer, emitter->child_state, sizeof *emitter->child_state);
    if (emitter->child_state) serialize_child_state(serializer, emitter->child_state);
}

bool mote_has_param_changes(const MoteEmitter *emitter) {
    return emitter->param_changes.count || (emitter->child_state && mote_child_state_carried(emitter->child_state));
}

void mote_serialize_param_changes(MoteSerializer *serializer, MoteEmitter *emitter) {
    for (int i = 0; i < MOTE_READBACK_LAG; i++)
        any_word(serializer,
                 emitter->child_state ? &emitter->child_state->frames_in_flight[i].carried : &(uint32_t){0});
    MOTE_SERIALIZE_LIST(serializer, emitter->param_changes, PARAM_CHANGE_BYTES);
    for (uint32_t i = 0; i < emitter->param_changes.count; i++) {
        MoteParamChange *change = &emitter->param_changes.items[i];
        any_word(serializer, &change->emits);
        any_word(serializer, &change->name_hash);
        mote_serialize_doubles(serializer, change->before, 4, DBL_MAX);
    }
}

void mote_serialize_event(MoteSerializer *serializer, MoteEvent *event) {
    mote_serialize_bytes(serializer, event->position, sizeof event->position);
    mote_serialize_bytes(serializer, event->velocity, sizeof event->velocity);
    mote_serialize_bytes(serializer, event->normal, sizeof event->normal);
    mote_serialize_bytes(serializer, &event->value, sizeof event->value);
    any_word(serializer, &event->name);
    any_word(serializer, &event->id);
    any_word(serializer, &(uint32_t){0}); /* unused */
    any_word(serializer, &event->update);
}

void mote_serialize_world(MoteSerializer *serializer, MoteWorld *world) {
    any_word(serializer, &world->options.seed);
    any_word(serializer, &world->spawns);
    any_word(serializer, &world->tick);
    any_word(serializer, &world->frame);
    any_word(serializer, &world->updates);
    mote_serialize_word(serializer, &world->steps_in_frame, MOST_STEPS);
    mote_serialize_flag(serializer, &world->has_received);
    mote_serialize_floats(serializer, world->force, 3, FLT_MAX);
    mote_serialize_floats(serializer, world->gravity, 3, FLT_MAX);
    an_amount(serializer, &world->quality, 1);
    a_total(serializer, &world->born);
    mote_serialize_doubles(serializer, world->born_by_readback, MOTE_READBACK_LAG, MOTE_GREATEST_COUNT);
    a_total(serializer, &world->lost);
    an_amount(serializer, &world->promised, MOTE_GREATEST_COUNT);
    an_amount(serializer, &world->dropped, MOTE_GREATEST_COUNT);
    an_amount(serializer, &world->events.dropped, MOTE_GREATEST_COUNT);
    mote_serialize_flag(serializer, &world->has_had_world_physics);
    an_amount(serializer, &world->world_physics_clock, MOTE_LATEST_TIME);
}
