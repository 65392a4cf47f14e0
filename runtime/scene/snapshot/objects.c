#include "runtime/scene/snapshot/objects.h"

#include <float.h>

#include "runtime/gpu/particles/page_serialize.h"
#include "runtime/scene/emission/history.h"
#include "runtime/scene/paged/child_state.h"

/* A debt is a fraction of a birth, but for the slack of a great rate. */
static const double GREATEST_DEBT = 1e4;

enum { MOST_STEPS = 1 << 16, REQUEST_BYTES = 84 };

static void any_word(MoteArchive *archive, uint32_t *word) { mote_archive_word(archive, word, UINT32_MAX); }
static void a_time(MoteArchive *archive, double *time) { mote_archive_doubles(archive, time, 1, MOTE_LATEST_TIME); }
static void a_total(MoteArchive *archive, double *total) {
    mote_archive_doubles(archive, total, 1, MOTE_GREATEST_COUNT);
}

static void an_amount(MoteArchive *archive, double *amount, double most) {
    mote_archive_doubles(archive, amount, 1, most);
    if (!mote_archive_expect(archive, *amount >= 0, "a count or a time is negative") && !archive->written) *amount = 0;
}

static void archive_transform(MoteArchive *archive, MoteTransform *transform) {
    mote_archive_doubles(archive, transform->position, 3, DBL_MAX);
    mote_archive_floats(archive, transform->rotation, 4, FLT_MAX);
    mote_archive_floats(archive, transform->scale, 3, FLT_MAX);
}

void mote_archive_node(MoteArchive *archive, MoteNode *node) {
    archive_transform(archive, &node->local);
    archive_transform(archive, &node->previous);
    archive_transform(archive, &node->offset);
    any_word(archive, &node->moving_tick);
    any_word(archive, &node->jumped_tick);
    any_word(archive, &node->moved_tick);
    any_word(archive, &node->made_tick);
    mote_archive_flag(archive, &node->placed);
    mote_archive_flag(archive, &node->detached);
    node->stale |= !archive->written;
}

void mote_archive_instance(MoteArchive *archive, MoteInstance *instance) {
    any_word(archive, &instance->seed);
    any_word(archive, &instance->first_frame);
    an_amount(archive, &instance->time, MOTE_LATEST_TIME);
    mote_archive_flag(archive, &instance->stopped);
    mote_archive_flag(archive, &instance->hidden);
    mote_archive_flag(archive, &instance->dormant);
    mote_archive_flag(archive, &instance->was_finished);
}

static void archive_request(MoteArchive *archive, MoteRequest *request) {
    an_amount(archive, &request->count, MOTE_GREATEST_COUNT);
    for (int axis = 0; axis < 3; axis++) mote_archive_floats(archive, request->frame.axes[axis], 4, INFINITY);
    mote_archive_origin(archive, request->frame.origin);
    mote_archive_word(archive, &request->frame.upright, 1);
    mote_archive_floats(archive, request->push, 3, INFINITY);
}

/* Says whether there is one of something, and while reading makes it. */
static void *optional(MoteArchive *archive, void *object, size_t bytes) {
    bool exists = object != NULL;
    mote_archive_flag(archive, &exists);
    if (archive->written || !exists) return object;
    object = calloc(1, bytes);
    if (!object) archive->status = MOTE_FAIL_MEMORY();
    return object;
}

static void archive_history(MoteArchive *archive, MoteHistory *history) {
    MOTE_ARCHIVE_LIST(archive, history->pauses, sizeof(MoteSpan));
    for (uint32_t i = 0; i < history->pauses.count; i++) {
        a_time(archive, &history->pauses.items[i].start);
        a_time(archive, &history->pauses.items[i].end);
    }
    MOTE_ARCHIVE_LIST(archive, history->requests, REQUEST_BYTES);
    for (uint32_t i = 0; i < history->requests.count; i++) {
        archive_request(archive, &history->requests.items[i].request);
        a_time(archive, &history->requests.items[i].time);
    }
    an_amount(archive, &history->forgotten, MOTE_GREATEST_COUNT);
    a_time(archive, &history->horizon);
}

static void archive_kin(MoteArchive *archive, MoteKin *kin) {
    for (MoteSpell *spell = kin->spells; spell != kin->spells + MOTE_REPORT_LAG; spell++) {
        any_word(archive, &spell->frame);
        mote_archive_word(archive, &spell->steps, MOST_STEPS);
        an_amount(archive, &spell->seconds, MOTE_LATEST_TIME);
        an_amount(archive, &spell->born, MOTE_GREATEST_COUNT);
        mote_archive_flag(archive, &spell->offered);
        mote_archive_flag(archive, &spell->closes);
        any_word(archive, &spell->most);
        mote_archive_header(archive, &spell->header);
        mote_archive_doubles(archive, &spell->expiry, 1, INFINITY);
    }
    an_amount(archive, &kin->living, MOTE_GREATEST_COUNT);
    an_amount(archive, &kin->pace, UINT32_MAX);
    any_word(archive, &kin->children);
    any_word(archive, &kin->nursery.cursor);
    mote_archive_header(archive, &kin->header);
    mote_archive_flag(archive, &kin->must_close);
}

void mote_archive_emitter(MoteArchive *archive, MoteEmitter *emitter) {
    an_amount(archive, &emitter->clock, MOTE_LATEST_TIME);
    a_time(archive, &emitter->lead);
    an_amount(archive, &emitter->replay, MOTE_LATEST_TIME);
    an_amount(archive, &emitter->rate, MOTE_GREATEST_COUNT);
    double *const debts[] = {&emitter->rate_debt, &emitter->meter_debt, &emitter->burst_debt, &emitter->emit_debt};
    for (size_t i = 0; i < MOTE_COUNT(debts); i++) mote_archive_doubles(archive, debts[i], 1, GREATEST_DEBT);
    bool *const flags[] = {&emitter->has_rate, &emitter->has_active, &emitter->active,
                           &emitter->started,  &emitter->warmed,     &emitter->resumed};
    for (size_t i = 0; i < MOTE_COUNT(flags); i++) mote_archive_flag(archive, flags[i]);
    any_word(archive, &emitter->seed);
    any_word(archive, &emitter->next_id);
    any_word(archive, &emitter->first_frame);
    any_word(archive, &emitter->birth_frame);
    mote_archive_floats(archive, emitter->force, 3, FLT_MAX);
    any_word(archive, &emitter->strand.number);
    any_word(archive, &emitter->strand.jumped_tick);
    mote_archive_doubles(archive, &emitter->strand.mileage, 1, DBL_MAX);
    mote_archive_flag(archive, &emitter->strand.flows);

    MOTE_ARCHIVE_LIST(archive, emitter->requests, REQUEST_BYTES);
    for (uint32_t i = 0; i < emitter->requests.count; i++) archive_request(archive, &emitter->requests.items[i]);
    emitter->history = optional(archive, emitter->history, sizeof *emitter->history);
    if (emitter->history) archive_history(archive, emitter->history);
    emitter->kin = optional(archive, emitter->kin, sizeof *emitter->kin);
    if (emitter->kin) archive_kin(archive, emitter->kin);
}

void mote_archive_event(MoteArchive *archive, MoteEvent *event) {
    mote_archive_bytes(archive, event->position, sizeof event->position);
    mote_archive_bytes(archive, event->velocity, sizeof event->velocity);
    mote_archive_bytes(archive, event->normal, sizeof event->normal);
    mote_archive_bytes(archive, &event->value, sizeof event->value);
    any_word(archive, &event->name);
    any_word(archive, &event->id);
    any_word(archive, &event->frame);
    any_word(archive, &event->update);
}

void mote_archive_world(MoteArchive *archive, MoteWorld *world) {
    any_word(archive, &world->options.seed);
    any_word(archive, &world->spawns);
    any_word(archive, &world->tick);
    any_word(archive, &world->frame);
    any_word(archive, &world->updates);
    mote_archive_word(archive, &world->steps_in_frame, MOST_STEPS);
    mote_archive_flag(archive, &world->has_received);
    mote_archive_floats(archive, world->force, 3, FLT_MAX);
    mote_archive_floats(archive, world->gravity, 3, FLT_MAX);
    an_amount(archive, &world->quality, 1);
    a_total(archive, &world->born);
    mote_archive_doubles(archive, world->born_by_report, MOTE_REPORT_LAG, MOTE_GREATEST_COUNT);
    a_total(archive, &world->lost);
    an_amount(archive, &world->promised, MOTE_GREATEST_COUNT);
    an_amount(archive, &world->dropped, MOTE_GREATEST_COUNT);
    an_amount(archive, &world->events.dropped, MOTE_GREATEST_COUNT);
    mote_archive_flag(archive, &world->has_been_surrounded);
    an_amount(archive, &world->surrounded_clock, MOTE_LATEST_TIME);
}
