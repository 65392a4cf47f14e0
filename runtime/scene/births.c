#include "runtime/scene/births.h"

#include <string.h>

#include "runtime/scene/schedule.h"

/* Below this, trying for pages one by one costs too little to ask first. */
enum { GREAT_RUN = 1 << 20 };

static void position_at(const MoteRun *run, double along, double position[3]) {
    for (int i = 0; i < 3; i++)
        position[i] = run->from->position[i] + (run->to->position[i] - run->from->position[i]) * along;
}

static void write_axes(const MoteRun *run, double birth, const ivec3 origin, float *axes) {
    double along = run->along + birth * run->stride;
    double position[3];
    position_at(run, along, position);
    for (int axis = 0; axis < 3; axis++) {
        const float *from = run->from->basis[axis];
        const float *to = run->to->basis[axis];
        for (int i = 0; i < 3; i++) axes[4 * axis + i] = from[i] + (to[i] - from[i]) * (float)along;
        axes[4 * axis + 3] = (float)(position[axis] - origin[axis]);
    }
}

/* Appends a job's path, unless the job before it has the same, and gives what names it. There is room for it. */
static uint32_t add_path(MoteSlab *slab, const MoteRun *run, double birth, uint32_t count, const ivec3 origin) {
    static const vec3 zero = {0};
    float *path = slab->paths.items + slab->paths.count;
    bool is_long = (count > 1 && run->from != run->to) || !glm_vec3_eqv((float *)run->carrier, (float *)zero) ||
                   !glm_vec3_eqv((float *)run->push, (float *)zero);
    write_axes(run, birth, origin, path);
    if (is_long) {
        write_axes(run, birth + count - 1, origin, path + 12);
        glm_vec4((float *)run->carrier, 0, path + 24);
        glm_vec4((float *)run->push, 0, path + 28);
    }

    uint32_t length = 4 * (is_long ? LONG_PATH : SHORT_PATH);
    uint32_t earlier = slab->births.count ? slab->births.items[slab->births.count - 1].path : !is_long;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are what is asked. */
    if ((earlier & 1) == is_long && memcmp(path - length, path, length * sizeof *path) == 0) return earlier;
    slab->paths.count += length;
    return (slab->paths.count - length) / 4 << 1 | is_long;
}

/* Makes the chain's last page one that can take the run's next birth. */
static MoteStatus open_page(const MoteStep *step, const MoteRun *run, double birth, double left) {
    const MoteEmitterDefinition *definition = step->group->definition;
    MotePool *pool = &step->group->batch.pool;
    MoteChain *chain = &step->emitter->chain;
    double time = run->time + birth * run->interval;
    MotePageHeader wanted = {.row = step->instance->row, .epoch = (uint32_t)(int64_t)time, .local = definition->local};
    memcpy(wanted.kept, definition->kept, sizeof wanted.kept);
    double position[3];
    vec3 fraction;
    position_at(run, run->along + birth * run->stride, position);
    if (!definition->local) mote_split_position(position, wanted.origin, fraction);

    if (chain->pages) {
        const MotePageHeader *last = &mote_pool_page(pool, chain->last)->header;
        bool recent = mote_page_seconds(last, time) < MOTE_PAGE_SECONDS;
        if (last->filled < PAGE_SLOTS && recent && mote_pages_agree(last, &wanted)) return MOTE_OK;
    }
    uint32_t expected = (uint32_t)MOTE_MIN(left / PAGE_SLOTS + 1, (double)MOTE_SLAB_PAGES);
    return mote_chain_extend(&step->world->gpu, pool, chain, &wanted, expected);
}

/* Places as many as the last page takes, from the run's birth number `birth`. */
static MoteStatus fill_page(MoteStep *step, const MoteRun *run, double birth, double left, double life, double capacity,
                            uint32_t *placed) {
    MOTE_TRY(open_page(step, run, birth, left));
    MoteEmitter *emitter = step->emitter;
    MotePool *pool = &step->group->batch.pool;
    MoteSlab *slab = mote_pool_slab(pool, emitter->chain.last);
    MOTE_TRY(MOTE_RESERVE(slab->births, slab->births.count + 1));
    MOTE_TRY(MOTE_RESERVE(slab->paths, slab->paths.count + 4 * LONG_PATH));
    MotePage *page = mote_pool_page(pool, emitter->chain.last);

    double time = run->time + birth * run->interval;
    double into = mote_page_seconds(&page->header, time);
    double fits = MOTE_MIN(left, PAGE_SLOTS - page->header.filled);
    if (into + fits * run->interval > MOTE_PAGE_SECONDS)
        fits = fmin(fits, (MOTE_PAGE_SECONDS - into) / run->interval + 1);
    if (run->metres_apart * fits > MOTE_PAGE_REACH) fits = fmin(fits, MOTE_PAGE_REACH / run->metres_apart + 1);
    uint32_t count = (uint32_t)fits;

    MoteBirthJob job = {
        .slots = (page->header.index * PAGE_SLOTS + page->header.filled) << JOB_COUNT_BITS | count,
        .path = add_path(slab, run, birth, count, page->header.origin),
        .id = emitter->next_id,
        .row = step->instance->row,
        .birth = (float)into,
        .interval = count > 1 ? (float)run->interval : 0,
        .age = (float)(step->end - time),
        .room = capacity < UINT32_MAX ? (uint32_t)(capacity - step->born) : UINT32_MAX,
    };
    slab->births.items[slab->births.count++] = job;

    double expiry = time + (count - 1) * run->interval + life;
    page->expiry = MOTE_MAX(page->expiry, expiry);
    page->header.filled += count;
    page->touched = emitter->birth_frame = step->world->frame;
    emitter->chain.slots += count;
    emitter->next_id += count;
    step->born += count;
    *placed = count;
    return MOTE_OK;
}

/* The CPU knows two bounds on the living: the slots in use, and the last report with all births since. Either may show
 * that there is room under `max_particles`. Births past the `unfilled` part of a capacity add nothing to the first. */
static double room_in(const MoteWorld *world, double unfilled) {
    double by_slots = world->options.max_particles - world->slots;
    double by_reports = world->options.max_particles - (world->born - world->lost);
    return unfilled <= by_slots ? INFINITY : MOTE_MAX(by_slots, by_reports);
}

void mote_births_add(MoteStep *step, const MoteRun *run) {
    MoteWorld *world = step->world;
    const MoteEmitterDefinition *definition = step->group->definition;
    double life = mote_longest_life(definition, step->instance->params);
    double capacity = mote_capacity(definition, step->instance->params);
    double unfilled = MOTE_MAX(0, capacity - (double)step->emitter->chain.slots);

    /* Those that would die within the step take their ids and nothing else, so a long step costs what a short does. */
    double birth = 0;
    double overdue = step->end - life - run->time;
    if (overdue >= 0) {
        birth = run->interval > 0 ? fmin(run->count, floor(overdue / run->interval) + 1) : run->count;
        step->emitter->next_id += (uint32_t)fmod(birth, 4294967296.0);
    }

    double asked = run->count - birth;
    double room = fmin(capacity - step->born, room_in(world, unfilled));
    double left = MOTE_MIN(asked, room);
    double before = step->born;
    MoteStatus status = MOTE_OK;
    if (left > GREAT_RUN) {
        status = mote_gpu_afford(&world->gpu, left / PAGE_SLOTS * (double)mote_page_bytes(definition->kit.columns));
    }
    while (left >= 1 && status == MOTE_OK) {
        uint32_t placed = 0;
        status = fill_page(step, run, birth, left, life, capacity, &placed);
        birth += placed;
        left -= placed;
    }
    if (status != MOTE_OK) mote_effect_note_trouble(step->instance->effect);

    double born = step->born - before;
    world->born += born;
    world->slots += MOTE_MIN(born, unfilled);
    world->dropped += asked - born;
}
