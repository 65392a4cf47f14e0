#include "runtime/scene/births.h"

#include <string.h>

#include "runtime/scene/schedule.h"

/* Below this, trying for pages one by one costs too little to ask first. */
enum { GREAT_RUN = 1 << 20 };

static void position_at(const MoteRun *run, double along, double position[3]) {
    for (int i = 0; i < 3; i++)
        position[i] = run->from->position[i] + (run->to->position[i] - run->from->position[i]) * along;
}

static void write_axes(const MoteRun *run, double birth, const ivec3 origin, vec4 axes[3]) {
    double along = run->along + birth * run->stride;
    double position[3];
    position_at(run, along, position);
    for (int axis = 0; axis < 3; axis++) {
        const float *from = run->from->basis[axis];
        const float *to = run->to->basis[axis];
        for (int i = 0; i < 3; i++) axes[axis][i] = from[i] + (to[i] - from[i]) * (float)along;
        axes[axis][3] = (float)(position[axis] - origin[axis]);
    }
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
    MotePage *page = mote_pool_edit(pool, emitter->chain.last);

    double time = run->time + birth * run->interval;
    double into = mote_page_seconds(&page->header, time);
    double fits = MOTE_MIN(left, PAGE_SLOTS - page->header.filled);
    if (into + fits * run->interval > MOTE_PAGE_SECONDS)
        fits = fmin(fits, (MOTE_PAGE_SECONDS - into) / run->interval + 1);
    uint32_t count = (uint32_t)fits;

    MoteBirthJob *job = &slab->births.items[slab->births.count++];
    job->slot = page->header.index * PAGE_SLOTS + page->header.filled;
    job->count = count;
    job->id = emitter->next_id;
    job->row = step->instance->row;
    job->birth = (float)into;
    job->interval = count > 1 ? (float)run->interval : 0;
    job->age = (float)(step->end - time);
    job->room = capacity < UINT32_MAX ? (uint32_t)(capacity - step->born) : UINT32_MAX;
    memcpy(job->carrier, run->carrier, sizeof job->carrier);
    memcpy(job->push, run->push, sizeof job->push);
    write_axes(run, birth, page->header.origin, job->first);
    if (count > 1 && run->from != run->to) {
        write_axes(run, birth + count - 1, page->header.origin, job->last);
    } else {
        memcpy(job->last, job->first, sizeof job->last);
    }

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

void mote_births_add(MoteStep *step, const MoteRun *run) {
    MoteWorld *world = step->world;
    const MoteEmitterDefinition *definition = step->group->definition;
    double life = mote_longest_life(definition, step->instance->params);
    double capacity =
        mote_has_capacity(definition) ? floor(mote_value(definition->capacity, step->instance->params)) : INFINITY;

    /* Those that would die within the step take their ids and nothing else, so a long step costs what a short does. */
    double birth = 0;
    double overdue = step->end - life - run->time;
    if (overdue >= 0) {
        birth = run->interval > 0 ? fmin(run->count, floor(overdue / run->interval) + 1) : run->count;
        step->emitter->next_id += (uint32_t)fmod(birth, 4294967296.0);
    }

    double asked = run->count - birth;
    double room = MOTE_MIN(capacity - step->born, world->room);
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
    world->room -= born;
    world->dropped += asked - born;
}
