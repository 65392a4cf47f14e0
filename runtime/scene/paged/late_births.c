#include "runtime/scene/paged/late_births.h"

#include "runtime/scene/budget/priority.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/max_particles.h"

/* A birth that `init` kills takes no room, so others are tried in its place, in up to this many rounds. Each waits
 * for the GPU, so a budget's instances get fewer. */
enum { MAX_ROUNDS = 1024, BUDGET_ROUNDS = 64 };

/* A run, with copies of all that it points to. Its own pointers then only say which of those it has. */
struct MoteHeldRun {
    MoteStep step;
    MoteBirthRun run;
    MoteRibbonStrip ribbon_strip;
    MoteCoordinateFrame frame;
    MotePathSegment segment;
    vec3 inherited_velocity, extra_velocity;
};

static MoteStatus hold(const MoteStep *step, const MoteBirthRun *run) {
    MoteHeldRun held = {.step = *step, .run = *run, .ribbon_strip = step->emitter->ribbon_strip};
    if (run->frame) held.frame = *run->frame;
    if (run->segment) held.segment = *run->segment;
    if (run->inherited_velocity) memcpy(held.inherited_velocity, run->inherited_velocity, sizeof(vec3));
    if (run->extra_velocity) memcpy(held.extra_velocity, run->extra_velocity, sizeof(vec3));
    return MOTE_PUSH(step->world->late_births.runs, held);
}

static MoteBirthRun run_of(const MoteHeldRun *held) {
    MoteBirthRun run = held->run;
    if (run.frame) run.frame = &held->frame;
    if (run.segment) run.segment = &held->segment;
    if (run.inherited_velocity) run.inherited_velocity = held->inherited_velocity;
    if (run.extra_velocity) run.extra_velocity = held->extra_velocity;
    return run;
}

/* Once one run waits for room in the world, all later ones do, so that the first to ask still gets it. */
static bool must_hold(MoteStep *step, const MoteBirthRun *run) {
    MoteWorld *world = step->world;
    MoteLateBirths *late = &world->late_births;
    const MoteEmitterDefinition *definition = step->batch->definition;
    double capacity = mote_capacity(definition, step->instance->params);
    double asked = run->count - mote_overdue_births(step, run);
    late->awaits_room |= asked > 0 && late->count + fmin(asked, capacity) > mote_sure_room(world);
    bool may_overfill = mote_emitter_most_living(step->emitter) + step->born + asked > capacity;
    late->awaits_room |= may_overfill && definition->init_kills;
    /* Births that do not wait for the step come after its deaths already. */
    step->holds_births |= late->awaits_room || (may_overfill && step->birth_flags & BIRTHS_WAIT);
    if (step->holds_births) late->count += fmin(asked, capacity);
    return step->holds_births;
}

void mote_births_add_under_cap(MoteStep *step, const MoteBirthRun *run) {
    if (!must_hold(step, run)) {
        mote_births_place(step, run, INFINITY);
    } else if (hold(step, run) != MOTE_OK) {
        step->world->dropped += run->count;
        mote_effect_set_pending_error(step->instance->effect);
    }
}

/* `before` is the page list as it was before the births, and `filled` the slots that its last page had. */
static MoteStatus add_row(const MoteStep *step, MotePageList before, uint32_t filled) {
    const MotePool *pool = step->batch->gpu_batch.pool;
    const MotePageList *page_list = &step->emitter->page_list;
    MoteLateRow row = {.effect = step->instance->effect,
                       .batch = step->batch,
                       .row = step->instance->row,
                       .born = step->born,
                       .page = before.pages ? before.last : page_list->first,
                       .pages = page_list->pages - before.pages};
    if (before.pages && mote_pool_page(pool, before.last)->header.filled > filled) {
        row.first_slot = filled;
        row.pages++;
    } else if (before.pages) {
        row.page = *mote_pool_next(pool, before.last);
    }
    if (step->emitter->child_state)
        mote_child_state_frame(step->emitter->child_state, step->world->frame)->born += step->born;
    return MOTE_PUSH(step->world->late_births.rows, row);
}

/* Places as much of a run as there is room for, and leaves it with the births that are to be tried again. */
static void place_run(MoteStep *step, MoteHeldRun *held, double room, bool tries_again) {
    MoteBirthRun run = run_of(held);
    if (tries_again) run.count = fmin(run.count, mote_overdue_births(step, &run) + fmax(room, 0));
    step->emitter->ribbon_strip = held->ribbon_strip;
    mote_births_place(step, &run, room);
    held->run.count -= run.count;
    held->run.time += run.count * run.interval;
    held->run.along += run.count * run.stride;
}

/* Once the GPU's counts have been awaited. */
static double room_in_capacity(const MoteStep *step) {
    return mote_capacity(step->batch->definition, step->instance->params) -
           mote_awaited_living(step->world, step->emitter);
}

/* Each emitter's runs lie together, and get one claim. */
static MoteStatus list_claims(MoteWorld *world) {
    const MoteLateBirths *late = &world->late_births;
    const MoteHeldRun *runs = late->runs.items;
    world->claims.count = 0;
    for (uint32_t first = 0, end = 0; first < late->runs.count; first = end) {
        const MoteStep *step = &runs[first].step;
        double asked = 0;
        for (; end < late->runs.count && runs[end].step.emitter == step->emitter; end++)
            asked += runs[end].run.count - mote_overdue_births(step, &runs[end].run);
        if (late->awaits_room) asked = fmin(asked, fmax(room_in_capacity(step), 0));
        MOTE_TRY(mote_claims_add(world, step->instance, first, asked));
    }
    if (late->awaits_room) mote_claims_sort(world);
    return MOTE_OK;
}

/* Places the runs from `next` on that belong to one emitter, and takes its births from the world's `room`. */
static MoteStatus place_emitter(MoteWorld *world, uint32_t next, double *room) {
    MoteLateBirths *late = &world->late_births;
    MoteStep step = late->runs.items[next].step;
    MoteEmitter *emitter = step.emitter;
    MotePageList before = emitter->page_list;
    uint32_t filled = before.pages ? mote_pool_page(step.batch->gpu_batch.pool, before.last)->header.filled : 0;
    MoteRibbonStrip ribbon_strip = emitter->ribbon_strip;
    double most = late->awaits_room ? fmin(*room, room_in_capacity(&step)) : *room;
    bool tries_again = late->awaits_room && step.batch->definition->init_kills && most >= 1 &&
                       late->rounds < (step.budget ? BUDGET_ROUNDS : MAX_ROUNDS);
    step.born = 0;
    for (; next < late->runs.count && late->runs.items[next].step.emitter == emitter; next++)
        place_run(&step, &late->runs.items[next], most - step.born, tries_again);
    emitter->ribbon_strip = ribbon_strip;
    *room -= step.born;
    return step.born > 0 ? add_row(&step, before, filled) : MOTE_OK;
}

MoteStatus mote_late_births_place(MoteWorld *world) {
    MoteLateBirths *late = &world->late_births;
    double room = INFINITY;
    late->rounds++;
    if (late->awaits_room) MOTE_TRY(mote_await_room(world, &room));
    MOTE_TRY(list_claims(world));
    for (uint32_t i = 0; i < world->claims.count; i++) {
        MOTE_TRY(mote_claims_make_room(world, i, &room));
        MOTE_TRY(place_emitter(world, world->claims.items[i].index, &room));
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < late->runs.count; i++) {
        if (late->runs.items[i].run.count >= 1) late->runs.items[kept++] = late->runs.items[i];
    }
    late->runs.count = kept;
    return MOTE_OK;
}

void mote_late_births_forget(MoteWorld *world) {
    MoteLateBirths *late = &world->late_births;
    late->runs.count = late->rows.count = late->rounds = 0;
    late->count = 0;
    late->awaits_room = false;
}
