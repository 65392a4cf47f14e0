#include "runtime/scene/paged/births.h"

#include <string.h>

#include "runtime/scene/budget/usage.h"

/* Below this, trying for pages one by one costs too little to ask first. */
enum { GREAT_RUN = 1 << 20 };

/* A run, as it is being placed page by page. */
typedef struct Placing {
    MoteStep *step;
    const MoteBirthRun *run;
    double birth, left; /* the next one's number in the run, and how many are still to place */
    double capacity;
    bool shares_path; /* the next job may use `path` too */
    uint32_t path;
} Placing;

static MoteCoordinateFrame frame_at(const MoteBirthRun *run, double birth) {
    if (run->frame) return *run->frame;
    MotePose pose = mote_pose_mix(&run->segment->from, &run->segment->to, run->along + birth * run->stride);
    return mote_pose_frame(&pose);
}

static float shift_of(const MoteCoordinateFrame *frame, const ivec3 origin, int axis) {
    return frame->axes[axis][3] + (float)(frame->origin[axis] - origin[axis]);
}

static void write_axes(const MoteCoordinateFrame *frame, const ivec3 origin, float *axes) {
    memcpy(axes, frame->axes, sizeof frame->axes);
    for (int axis = 0; axis < 3; axis++) axes[4 * axis + 3] = shift_of(frame, origin, axis);
}

static void write_velocity(const float *velocity, float *words) {
    for (int i = 0; i < 4; i++) words[i] = velocity && i < 3 ? velocity[i] : 0;
}

static void write_ribbon_strip(const Placing *placing, float *words) {
    const MoteStep *step = placing->step;
    const MoteBirthRun *run = placing->run;
    double ago = step->end - (run->time + placing->birth * run->interval);
    words[0] = (float)(step->emitter->ribbon_strip.arc_length - step->pace * ago);
    words[1] = (float)(step->pace * run->interval);
    words[2] = (float)step->emitter->ribbon_strip.number;
    words[3] = 0;
}

/* Gives what names a job's path. The pages that a still run opens have one origin, and so can share one. */
static uint32_t add_path(Placing *placing, const MotePageHeader *header, const MoteCoordinateFrame *first,
                         uint32_t count) {
    const MoteBirthRun *run = placing->run;
    MoteShared *shared = &placing->step->world->shared;
    if (placing->shares_path) return placing->path;
    float *path = shared->paths.items + shared->paths.count;
    uint32_t data = run->data | (mote_page_has_looks(header) ? PATH_HAS_LOOKS : 0);
    bool is_whole = (count > 1 && run->segment) || run->inherited_velocity || run->extra_velocity || data;
    uint32_t form = is_whole ? PATH_WHOLE : first->upright ? PATH_POSITION : PATH_FRAME;
    if (placing->step->batch->gpu_batch.pipeline->renderer == MOTE_RENDERER_RIBBON) {
        form = PATH_RIBBON;
        write_ribbon_strip(placing, path + (size_t)4 * PATH_WHOLE);
    }
    if (form == PATH_POSITION) {
        for (int axis = 0; axis < 3; axis++) path[axis] = shift_of(first, header->origin, axis);
    } else {
        write_axes(first, header->origin, path);
    }
    if (form >= PATH_WHOLE) {
        MoteCoordinateFrame last = frame_at(run, placing->birth + count - 1);
        write_axes(&last, header->origin, path + 12);
        write_velocity(run->inherited_velocity, path + 24);
        write_velocity(run->extra_velocity, path + 28);
        memcpy(path + 27, &data, sizeof data);
        memcpy(path + 31, &run->param_row, sizeof run->param_row);
    }
    placing->path = shared->paths.count / 4 << PATH_LENGTH_BITS | form;
    placing->shares_path = run->frame && header->filled == 0 && form != PATH_RIBBON;
    shared->paths.count += 4 * form;
    return placing->path;
}

/* Makes sure that the last page of the page list can take the run's next birth. One that has looks takes births with
 * none too, so that a rate between emits wastes no room. */
static MoteStatus open_page(const Placing *placing, double time, const MoteCoordinateFrame *frame) {
    const MoteStep *step = placing->step;
    MotePool *pool = step->batch->gpu_batch.pool;
    MotePageList *page_list = &step->emitter->page_list;
    MotePageHeader wanted = mote_new_header(step->batch->definition, step->instance->row, time, frame->origin);
    if (placing->run->has_looks) {
        wanted.flags |= PAGE_HAS_LOOKS;
        step->batch->gpu_batch.has_given_looks = true;
    }

    if (page_list->pages) {
        const MotePageHeader *last = &mote_pool_page(pool, page_list->last)->header;
        bool has_room = last->filled < mote_page_room(last) && mote_page_seconds(last, time) < MOTE_PAGE_SECONDS;
        if (has_room && mote_page_takes(last, &wanted)) return MOTE_OK;
    }
    if (step->budget && !mote_charge_page(step)) return MOTE_OUT_OF_GPU_MEMORY;
    uint32_t expected = (uint32_t)MOTE_MIN(placing->left / PAGE_SLOTS + 1, (double)MOTE_SLAB_PAGES);
    return mote_page_list_extend(&step->world->gpu, pool, page_list, &wanted, expected);
}

/* Places as many as one page takes. */
static MoteStatus fill_page(Placing *placing) {
    MoteStep *step = placing->step;
    const MoteBirthRun *run = placing->run;
    double time = run->time + placing->birth * run->interval;
    MoteCoordinateFrame first = frame_at(run, placing->birth);
    MOTE_TRY(open_page(placing, time, &first));
    MoteEmitter *emitter = step->emitter;
    MotePool *pool = step->batch->gpu_batch.pool;
    MoteShared *shared = &step->world->shared;
    MOTE_TRY(MOTE_RESERVE(shared->paths, shared->paths.count + 4 * PATH_RIBBON));
    void *job = NULL;
    MOTE_TRY(mote_jobs_add(&shared->births, &step->batch->gpu_batch, MOTE_KERNEL_BIRTH, emitter->page_list.last,
                           sizeof(MoteBirthJob), &job));
    /* A compute shader counts its births in the GPU's copy of the header itself. */
    MotePage *page = mote_gpu_has_compute(&step->world->gpu) ? mote_pool_page(pool, emitter->page_list.last)
                                                             : mote_pool_edit(pool, emitter->page_list.last);

    double into = mote_page_seconds(&page->header, time);
    double fits = MOTE_MIN(placing->left, mote_page_room(&page->header) - page->header.filled);
    if (into + fits * run->interval > MOTE_PAGE_SECONDS)
        fits = fmin(fits, (MOTE_PAGE_SECONDS - into) / run->interval + 1);
    if (run->segment) fits = fmin(fits, MOTE_PAGE_REACH / (run->segment->length * run->stride) + 1);
    uint32_t count = (uint32_t)fits;

    *(MoteBirthJob *)job = (MoteBirthJob){
        .slots = (page->header.index * PAGE_SLOTS + page->header.filled) << JOB_COUNT_BITS | count,
        .path = add_path(placing, &page->header, &first, count),
        .id = emitter->next_id,
        .row = mote_row_address(&step->batch->gpu_batch, step->instance->row) << BIRTH_FLAG_BITS | step->birth_flags,
        .birth = (float)into,
        .interval = count > 1 ? (float)run->interval : 0,
        .age = (float)(step->end - time),
        .room = placing->capacity < UINT32_MAX ? (uint32_t)(placing->capacity - step->born) : UINT32_MAX,
    };

    const MotePipeline *pipeline = step->batch->gpu_batch.pipeline;
    if (!(step->birth_flags & BIRTHS_WAIT) && !pipeline->moves_at_birth) {
        shared->has_newborn_to_move = true;
        shared->needs_full_step |= !pipeline->steps_plainly;
    }

    double expiry = time + (count - 1) * run->interval + run->life;
    page->expiry = MOTE_MAX(page->expiry, expiry);
    page->header.filled += count;
    page->touched = emitter->birth_frame = step->world->frame;
    emitter->page_list.slots += count;
    emitter->next_id += count;
    step->born += count;
    placing->birth += count;
    placing->left -= count;
    return MOTE_OK;
}

double mote_overdue_births(const MoteStep *step, const MoteBirthRun *run) {
    double overdue = step->end - run->life - run->time;
    /* Each must live to fire its triggers. */
    if (overdue < 0 || step->batch->definition->pipeline.has_triggers) return 0;
    return run->interval > 0 ? fmin(run->count, floor(overdue / run->interval) + 1) : run->count;
}

void mote_births_place(MoteStep *step, const MoteBirthRun *run, double room) {
    MoteWorld *world = step->world;
    const MoteEmitterDefinition *definition = step->batch->definition;
    double capacity = mote_capacity(definition, step->instance->params);
    double unfilled = MOTE_MAX(0, capacity - (double)step->emitter->page_list.slots);
    double birth = mote_overdue_births(step, run);
    if (birth > 0) mote_emitter_skip_ids(step->emitter, birth);

    double asked = run->count - birth;
    room = MOTE_MIN(room, capacity - step->born);
    Placing placing = {step, run, birth, MOTE_MIN(asked, room), capacity, false, 0};
    MoteBudget *budget = step->budget;
    if (budget && placing.left >= 1 && !mote_charge_allows(step, placing.left, unfilled)) placing.left = 0;
    double before = step->born;
    MoteStatus status = MOTE_OK;
    if (placing.left > GREAT_RUN) {
        double pages = placing.left / (run->has_looks ? LOOKS_SLOTS : PAGE_SLOTS);
        status = mote_gpu_afford(&world->gpu, pages * (double)mote_page_bytes(definition->pipeline.stride));
    }
    while (placing.left >= 1 && status == MOTE_OK) status = fill_page(&placing);
    if (status != MOTE_OK && !mote_is_over_budget(budget)) mote_effect_set_pending_error(step->instance->effect);

    double born = step->born - before;
    world->born += born;
    world->slots += born;
    world->dropped += asked - born;
    if (!budget) return;
    budget->born += born;
    budget->held.slots += MOTE_MIN(born, unfilled);
}
