#include "runtime/scene/paged/measuring.h"

#include "runtime/gpu/particles/bounds.h"
#include "runtime/gpu/particles/stateless_runs.h"
#include "runtime/scene/emission/schedule.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/instance_data.h"
#include "runtime/scene/paged/stateless.h"
#include "runtime/scene/view/selection.h"

/* Instances take turns, so that an update measures about PAGES_PER_UPDATE, but none waits more than LONGEST_WAIT
 * updates. Measuring more than MOST_PAGES of an emitter would cost as much as drawing it, so a sample is taken. */
enum { PAGES_PER_UPDATE = 256, LONGEST_WAIT = 12, MOST_PAGES = 4096, SAMPLED_PAGES = 64, PREFETCH_ROWS = 12 };

void mote_measuring_await(MoteMeasuring *measuring) {
    if (!measuring->readback.fence || !mote_readback_arrived(&measuring->readback, true)) return;
    for (size_t i = 0; i < measuring->instances.count; i++) {
        MoteMeasured *measured = &measuring->instances.items[i];
        memcpy(measured->keys, measuring->readback.words.items + i * BOUNDS_KEYS, sizeof measured->keys);
    }
}

static void receive(MoteWorld *world, MoteMeasuring *measuring) {
    mote_measuring_await(measuring);
    for (uint32_t i = 0; i < measuring->instances.count; i++) {
        const MoteMeasured *measured = &measuring->instances.items[i];
        MoteInstance *instance = mote_handles_find(&world->instances, measured->instance);
        if (instance && instance->bounds.version == measured->version) mote_bounds_take(&instance->bounds, measured);
    }
    measuring->instances.count = 0;
}

static void add_source(MoteCircumstances *now, const MoteBirthplace *birthplace, const MotePose *pose) {
    for (int i = 0; i < 3; i++) {
        float middle = (float)(pose->position[i] - now->position[i]);
        for (int axis = 0; axis < 3; axis++)
            middle += pose->basis[axis][i] * (birthplace->low[axis] + birthplace->high[axis]) / 2;
        now->source_low[i] = now->has_sources ? fminf(now->source_low[i], middle) : middle;
        now->source_high[i] = now->has_sources ? fmaxf(now->source_high[i], middle) : middle;
    }
    now->has_sources = true;
}

static void note_circumstances(const MoteWorld *world, MoteInstance *instance, MoteCircumstances *now) {
    const MoteBirthplace *birthplace = &instance->effect->definition.birthplace;
    memcpy(now->position, mote_node_pose(&instance->node)->position, sizeof now->position);
    now->time = instance->time;
    now->changes = instance->bounds.changes;
    now->is_vague = birthplace->is_vague;
    for (int i = 0; i < 3; i++) {
        float pull = mote_group_feels_world(instance->group) ? world->gravity[i] + world->force[i] : 0;
        now->least_pull[i] = birthplace->least_pull[i] + pull;
        now->greatest_pull[i] = birthplace->greatest_pull[i] + pull;
    }
    for (const MoteEmitterBatch *batch = instance->effect->batches; batch->definition; batch++) {
        const MoteEmitter *emitter = &batch->emitters.items[instance->row];
        now->life = fmaxf(now->life, (float)fmin(mote_longest_life(batch->definition, instance->params), ENDLESS));
        if (!mote_schedule_has_more(batch->definition, instance, emitter)) continue;
        now->is_emitting = true;
        if (!batch->definition->birthplace.is_vague)
            add_source(now, &batch->definition->birthplace, mote_node_pose(mote_emitter_node(instance, emitter)));
    }
}

static MoteStatus list_page(MoteWorld *world, MoteEmitterBatch *batch, MotePageJob job, uint32_t page) {
    MoteKernel kernel = batch->gpu_batch.pipeline->stateless ? MOTE_KERNEL_MEASURE_STATELESS : MOTE_KERNEL_MEASURE;
    job.page = page;
    return mote_jobs_add_page(&world->page_jobs, &batch->gpu_batch, kernel, job);
}

/* A sample is the oldest page and the newest. Children that no readback has shown yet are in a page reserve, and most
 * of that is empty. */
static MoteStatus list_stored(MoteWorld *world, MoteEmitterBatch *batch, const MoteEmitter *emitter, MotePageJob job,
                              bool *is_sampled) {
    if (emitter->page_list.pages > MOST_PAGES) {
        *is_sampled = true;
        MOTE_TRY(list_page(world, batch, job, emitter->page_list.first));
        return list_page(world, batch, job, emitter->page_list.last);
    }
    MOTE_FOR_PAGES(batch, emitter, walk) {
        if (walk.visited > emitter->page_list.pages + mote_expected_reserve_pages(emitter)) break;
        MOTE_TRY(list_page(world, batch, job, walk.page));
    }
    return MOTE_OK;
}

static MoteStatus list_stateless(MoteWorld *world, MoteEmitterBatch *batch, MoteInstance *instance, MotePageJob job,
                                 bool *is_sampled) {
    uint32_t first = batch->gpu_batch.run_pages;
    mote_stateless_list(world, batch, instance);
    MOTE_TRY(mote_stateless_end(world, batch));
    uint32_t pages = batch->gpu_batch.run_pages - first;
    *is_sampled |= pages > MOST_PAGES;
    for (uint32_t page = 0; page<pages; page += pages> MOST_PAGES ? pages / SAMPLED_PAGES : 1)
        MOTE_TRY(list_page(world, batch, job, first + page));
    return MOTE_OK;
}

static MoteStatus list_instance(MoteWorld *world, MoteMeasuring *measuring, MoteInstance *instance) {
    uint32_t position = instance->bounds.places[measuring - world->measuring] = measuring->instances.count;
    MOTE_TRY(MOTE_RESERVE(measuring->instances, (size_t)position + 1));
    MoteMeasured *measured = &measuring->instances.items[measuring->instances.count++];
    *measured = (MoteMeasured){
        .instance = instance->handle, .version = instance->bounds.version, .was_asleep = instance->asleep};
    note_circumstances(world, instance, &measured->circumstances);
    memcpy(measured->origin, instance->node.frame.origin, sizeof measured->origin);
    instance->bounds.is_asked = true;

    bool *is_sampled = &measured->circumstances.is_sampled;
    for (MoteEmitterBatch *batch = instance->effect->batches; batch->definition; batch++) {
        const MotePipeline *pipeline = batch->gpu_batch.pipeline;
        const MoteEmitter *emitter = &batch->emitters.items[instance->row];
        if (!pipeline->stateless && mote_emitter_pages(emitter) == 0) continue;
        MOTE_TRY(mote_rows_need(world, instance->effect, batch));
        uint32_t form = pipeline->renderer == MOTE_RENDERER_MESH    ? MEASURES_MESHES
                        : pipeline->renderer == MOTE_RENDERER_DECAL ? MEASURES_DECALS
                                                                    : 0;
        MotePageJob job = {0, mote_row_address(&batch->gpu_batch, instance->row), position, form};
        MOTE_TRY(pipeline->stateless ? list_stateless(world, batch, instance, job, is_sampled)
                                     : list_stored(world, batch, emitter, job, is_sampled));
    }
    return MOTE_OK;
}

static MoteStatus send(MoteWorld *world, MoteMeasuring *measuring) {
    MoteGpu *gpu = &world->gpu;
    uint32_t count = measuring->instances.count;
    MOTE_TRY(mote_readback_begin(gpu, &measuring->readback, count * BOUNDS_KEYS));
    MOTE_TRY(MOTE_RESERVE(world->page_order, 4 * (size_t)count));
    for (size_t i = 0; i < count; i++)
        memcpy(world->page_order.items + 4 * i, measuring->instances.items[i].origin, sizeof(ivec3));
    MOTE_TRY(mote_shared_bind(gpu));
    MOTE_TRY(mote_stream_bind(gpu, world->page_order.items, count * sizeof(ivec4), BINDING_LISTS));
    MOTE_TRY(mote_stream_bind_uniforms(gpu, &world->last_view, sizeof world->last_view, UNIFORM_VIEW));
    MOTE_TRY(mote_bounds_measure(gpu, &world->page_jobs, count, &measuring->readback.buffer));
    mote_readback_send(&measuring->readback);
    return MOTE_OK;
}

static uint32_t updates_between_turns(const MoteWorld *world) {
    uint32_t pages = 0;
    for (const MotePool *pool = world->shared.pools; pool; pool = pool->next) pages += pool->is_shared ? pool->used : 0;
    return MOTE_MIN(1 + pages / PAGES_PER_UPDATE, (uint32_t)LONGEST_WAIT);
}

/* `turn` counts the instances of all effects round the `period`. */
static MoteStatus list_due(MoteWorld *world, MoteMeasuring *measuring, const MoteEffect *effect, uint32_t period,
                           uint32_t *turn) {
    for (uint32_t i = 0; effect->definition.has_stateless && i < mote_emitter_batch_count(effect); i++)
        mote_runs_clear(&effect->batches[i].gpu_batch);
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        const MoteInstance *ahead =
            row + PREFETCH_ROWS < effect->rows.count ? effect->rows.items[row + PREFETCH_ROWS] : NULL;
        if (ahead) MOTE_PREFETCH(&ahead->bounds);
        MoteInstance *instance = effect->rows.items[row];
        if (!instance) continue;
        *turn = *turn + 1 == period ? 0 : *turn + 1;
        if (instance->hidden) instance->bounds.is_asked = false;
        bool is_due = !instance->bounds.is_asked || (*turn == 0 && !(instance->asleep && instance->bounds.is_final));
        if (is_due && !instance->hidden) MOTE_TRY(list_instance(world, measuring, instance));
    }
    return MOTE_OK;
}

MoteStatus mote_measure_instances(MoteWorld *world) {
    MoteMeasuring *measuring = &world->measuring[world->updates % MOTE_READBACK_LAG];
    receive(world, measuring);
    mote_jobs_empty(&world->page_jobs);
    uint32_t period = updates_between_turns(world);
    uint32_t turn = world->updates % period;
    for (uint32_t i = 0; i < world->effects.count; i++) {
        const MoteEffect *effect = world->effects.items[i];
        const MoteInstance *ahead =
            i + PREFETCH_ROWS < world->effects.count ? world->effects.items[i + PREFETCH_ROWS]->oldest : NULL;
        if (ahead) MOTE_PREFETCH(&ahead->bounds);
        MOTE_TRY(list_due(world, measuring, effect, period, &turn));
    }
    if (world->page_jobs.groups.count) return send(world, measuring);
    mote_readback_free(&world->gpu, &measuring->readback);
    return MOTE_OK;
}

void mote_measuring_free(MoteWorld *world) {
    for (int i = 0; i < MOTE_READBACK_LAG; i++) {
        mote_readback_free(&world->gpu, &world->measuring[i].readback);
        MOTE_FREE(world->measuring[i].instances);
    }
}
