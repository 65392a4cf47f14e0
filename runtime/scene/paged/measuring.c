#include "runtime/scene/paged/measuring.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/instance_data.h"
#include "shaders/layout/bounds.glsl"

/* Instances take turns, so that an update measures about PAGES_PER_UPDATE, but none waits more than LONGEST_WAIT
 * updates. An emitter with more than MOST_PAGES is not measured, since that would cost as much as drawing it. */
enum { PAGES_PER_UPDATE = 256, LONGEST_WAIT = 12, MOST_PAGES = 4096, PREFETCH_ROWS = 12 };

/* The reverse of `rising_key` in shaders/render/measure.comp. */
static float number_of(uint32_t key) {
    uint32_t bits = key >> 31 ? key & 0x7fffffffU : ~key;
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static void take_bounds(MoteBounds *bounds, const MoteMeasured *measured, const uint32_t *keys) {
    bounds->is_known = true;
    bounds->is_final = measured->was_asleep && measured->changes == bounds->changes;
    bounds->has_particles = keys[BOUNDS_HIGH] != 0;
    if (!bounds->has_particles) return;
    for (uint32_t axis = 0; axis < 3; axis++) {
        bounds->anchor[axis] = measured->position[axis];
        float shift = (float)(measured->origin[axis] - measured->position[axis]);
        bounds->low[axis] = shift - number_of(keys[BOUNDS_LOW + axis]);
        bounds->high[axis] = shift + number_of(keys[BOUNDS_HIGH + axis]);
    }
    bounds->metres = number_of(keys[BOUNDS_METRES]);
    bounds->pixels = number_of(keys[BOUNDS_PIXELS]);
    bounds->speed = number_of(keys[BOUNDS_SPEED]);
}

static void receive(MoteWorld *world, MoteMeasuring *measuring) {
    static const uint32_t nothing[BOUNDS_KEYS];
    bool has_words = mote_readback_arrived(&measuring->readback, true);
    for (uint32_t i = 0; i < measuring->instances.count; i++) {
        const MoteMeasured *measured = &measuring->instances.items[i];
        MoteInstance *instance = mote_handles_find(&world->instances, measured->instance);
        if (instance && instance->bounds.version == measured->version)
            take_bounds(&instance->bounds, measured,
                        has_words ? measuring->readback.words.items + (size_t)i * BOUNDS_KEYS : nothing);
    }
    measuring->instances.count = 0;
}

static bool can_measure(const MoteInstance *instance) {
    for (const MoteEmitterBatch *batch = instance->effect->batches; batch->definition; batch++) {
        const MotePipeline *pipeline = batch->gpu_batch.pipeline;
        if (pipeline->stateless || batch->emitters.items[instance->row].page_list.pages > MOST_PAGES) return false;
    }
    return true;
}

/* Children that no readback has shown yet are in a page reserve, and most of that is empty. */
static MoteStatus list_emitter(MoteWorld *world, MoteEmitterBatch *batch, const MoteInstance *instance,
                               uint32_t position) {
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    if (mote_emitter_pages(emitter) == 0) return MOTE_OK;
    MOTE_TRY(mote_rows_need(world, instance->effect, batch));
    MotePageJob job = {0, mote_row_address(&batch->gpu_batch, instance->row), position,
                       batch->gpu_batch.pipeline->renderer == MOTE_RENDERER_MESH};
    MOTE_FOR_PAGES(batch, emitter, walk) {
        if (walk.visited > emitter->page_list.pages + mote_expected_reserve_pages(emitter)) break;
        job.page = walk.page;
        MOTE_TRY(mote_jobs_add_page(&world->page_jobs, &batch->gpu_batch, MOTE_KERNEL_MEASURE, job));
    }
    return MOTE_OK;
}

static MoteStatus list_instance(MoteWorld *world, MoteMeasuring *measuring, MoteInstance *instance) {
    if (!can_measure(instance)) {
        mote_instance_forget_bounds(instance);
        return MOTE_OK;
    }
    MoteMeasured measured = {.instance = instance->handle,
                             .version = instance->bounds.version,
                             .changes = instance->bounds.changes,
                             .was_asleep = instance->asleep};
    memcpy(measured.position, mote_node_pose(&instance->node)->position, sizeof measured.position);
    memcpy(measured.origin, instance->node.frame.origin, sizeof instance->node.frame.origin);
    MOTE_TRY(MOTE_PUSH(measuring->instances, measured));
    instance->bounds.is_asked = true;
    for (MoteEmitterBatch *batch = instance->effect->batches; batch->definition; batch++)
        MOTE_TRY(list_emitter(world, batch, instance, measuring->instances.count - 1));
    return MOTE_OK;
}

static MoteStatus send(MoteWorld *world, MoteMeasuring *measuring) {
    MoteGpu *gpu = &world->gpu;
    uint32_t count = measuring->instances.count;
    size_t bytes = (size_t)count * BOUNDS_KEYS * sizeof(uint32_t);
    const MoteBuffer *bounds = NULL;
    MOTE_TRY(mote_readback_begin(gpu, &measuring->readback, count * BOUNDS_KEYS));
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_BOUNDS, bytes, &bounds));
    MOTE_TRY(MOTE_RESERVE(world->page_order, 4 * (size_t)count));
    for (size_t i = 0; i < count; i++)
        memcpy(world->page_order.items + 4 * i, measuring->instances.items[i].origin, sizeof(ivec3));
    MOTE_TRY(mote_shared_bind(gpu));
    MOTE_TRY(mote_stream_bind(gpu, world->page_order.items, count * sizeof(ivec4), BINDING_LISTS));
    MOTE_TRY(mote_stream_bind_uniforms(gpu, &world->last_view, sizeof world->last_view, UNIFORM_VIEW));
    mote_buffer_zero(bounds, 0, bytes);
    mote_buffer_bind(bounds, BINDING_TOTALS);
    MOTE_TRY(mote_jobs_run(gpu, &world->page_jobs, (MoteDispatch){.binding = BINDING_JOBS}));
    mote_gpu_barrier();
    mote_buffer_copy(bounds, 0, &measuring->readback.buffer, 0, bytes);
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
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        const MoteInstance *ahead =
            row + PREFETCH_ROWS < effect->rows.count ? effect->rows.items[row + PREFETCH_ROWS] : NULL;
        if (ahead) __builtin_prefetch(&ahead->bounds);
        MoteInstance *instance = effect->rows.items[row];
        if (!instance) continue;
        *turn = *turn + 1 == period ? 0 : *turn + 1;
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
        if (ahead) __builtin_prefetch(&ahead->bounds);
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
