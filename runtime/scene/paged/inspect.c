#include "runtime/scene/paged/inspect.h"

#include <string.h>

#include "runtime/base/random.h"
#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/stateless_runs.h"
#include "runtime/scene/budget/usage.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/stateless.h"
#include "runtime/scene/update.h"

/* A stateless emitter's particles are worked out this many pages at a time. */
enum { SAMPLE_PAGES = 4096 };

static MoteStatus list_runs(MoteWorld *world, MoteEmitterBatch *batch, MoteInstance *instance) {
    MOTE_TRY(mote_stateless_begin(world, instance->effect, batch));
    mote_budgets_measure(world);
    mote_stateless_list(world, batch, instance);
    MOTE_TRY(mote_stateless_end(world, batch));
    return mote_shared_bind(&world->gpu);
}

MoteStatus mote_emitter_count(MoteWorld *world, MoteInstance *instance, uint32_t index, uint32_t *count) {
    MOTE_TRY(mote_world_flush(world));
    MoteEmitterBatch *batch = &instance->effect->batches[index];
    const MoteEmitter *emitter = mote_emitter_of(instance, index);
    if (batch->gpu_batch.pipeline->stateless) {
        mote_counts_clear(&world->shared.counts, emitter->counters, 1U << COUNTER_LIVING);
        MOTE_TRY(list_runs(world, batch, instance));
        MOTE_TRY(mote_runs_count_living(&world->gpu, &batch->gpu_batch));
    }
    uint32_t counters[COUNTER_WORDS] = {0};
    if (batch->gpu_batch.run_pages || mote_emitter_pages(emitter))
        MOTE_TRY(mote_counts_read(&world->gpu, &world->shared.counts, emitter->counters, counters));
    *count = counters[COUNTER_LIVING];
    return MOTE_OK;
}

typedef struct Visit {
    MoteWorld *world;
    const MoteEmitterBatch *batch;
    const MoteEmitter *emitter;
    const MotePose *pose; /* of the emitter */
    double clock;         /* that birth times are on */
    MoteParticleVisitor *visit;
    void *user;
} Visit;

static double lifetime_of(const Visit *visit, const MotePageHeader *header, const MoteParticle *particle) {
    int32_t column = visit->batch->definition->lifetime_column;
    const float *range = header->birth_values[BIRTH_VALUE_LIFETIME];
    float drawn = mote_random(mote_key(visit->emitter->seed, particle->id), BIRTH_VALUE_LIFETIME);
    float lifetime = column == MOTE_NONE ? range[0] + (range[1] - range[0]) * drawn : particle->columns[column];
    return lifetime >= ENDLESS ? INFINITY : lifetime;
}

static void visit_page(const Visit *visit, const MoteSlab *slab, MotePageHeader header) {
    uint32_t column_count = visit->batch->gpu_batch.pipeline->columns;
    uint32_t stride = visit->batch->gpu_batch.pipeline->stride;
    MotePageSlots slots;
    float *page_columns = visit->world->read_columns.items;
    float *columns = page_columns + (size_t)stride * PAGE_SLOTS;
    mote_buffer_read(&slab->slots, header.index * sizeof slots, &slots, sizeof slots);
    if (column_count) {
        mote_buffer_read(&slab->columns, mote_column_bytes(stride, header.index), page_columns,
                         mote_column_bytes(stride, 1));
    }

    MotePose frame = mote_page_is_local(&header) ? *visit->pose : MOTE_IDENTITY_POSE;
    for (uint32_t slot = 0; slot < header.filled; slot++) {
        if (slots.place[slot].birth == DEAD) continue;
        const float *position = slots.place[slot].position;
        const float *velocity = slots.motion[slot].velocity;
        for (uint32_t i = 0; i < column_count; i++)
            columns[i] = page_columns[mote_column_word(slab, 0, slot, i, stride)];
        MoteParticle particle = {
            .id = slots.motion[slot].id,
            .age = fmax(0, mote_page_seconds(&header, visit->clock) - slots.place[slot].birth),
            .columns = columns,
            .column_count = column_count,
        };
        particle.lifetime = lifetime_of(visit, &header, &particle);
        mote_pose_turn(&frame, (double[]){position[0], position[1], position[2]}, particle.position);
        mote_pose_turn(&frame, (double[]){velocity[0], velocity[1], velocity[2]}, particle.velocity);
        for (int i = 0; i < 3; i++) particle.position[i] += frame.position[i] + header.origin[i];
        visit->visit(visit->user, &particle);
    }
}

static uint32_t stride_for(double slots, uint32_t pages, double most) {
    return (uint32_t)fmax(1, fmin(ceil(slots / most), pages));
}

static void visit_page_list(const Visit *visit, double most) {
    const MotePool *pool = visit->batch->gpu_batch.pool;
    MotePageList page_list = visit->emitter->page_list;
    uint32_t stride = stride_for((double)page_list.slots, page_list.pages, most);
    for (uint32_t n = 0, number = page_list.first; n < page_list.pages; n++) {
        if (n % stride == 0) visit_page(visit, mote_pool_slab(pool, number), mote_pool_page(pool, number)->header);
        number = *mote_pool_next(pool, number);
    }
    const MoteChildState *child_state = visit->emitter->child_state;
    for (uint32_t n = 0; child_state && n < child_state->page_reserve.pages.count; n += stride) {
        const MoteSlab *slab = mote_pool_slab(pool, child_state->page_reserve.pages.items[n]);
        MotePageHeader header;
        uint32_t index = child_state->page_reserve.pages.items[n] % MOTE_SLAB_PAGES;
        mote_buffer_read(&slab->headers, index * sizeof header, &header, sizeof header);
        header.index = index; /* the GPU's is the old one, if the page has been moved */
        if (header.filled == 0) break;
        visit_page(visit, slab, header);
    }
}

static MoteStatus visit_runs(MoteGpu *gpu, MoteGpuBatch *gpu_batch, const Visit *visit, double most) {
    uint32_t stride = stride_for((double)gpu_batch->run_pages * PAGE_SLOTS, gpu_batch->run_pages, most);
    uint32_t count = (gpu_batch->run_pages + stride - 1) / stride;
    for (uint32_t n = 0, run = 0; n < count; n++) {
        if (n % SAMPLE_PAGES == 0) {
            uint32_t pages = MOTE_MIN(count - n, (uint32_t)SAMPLE_PAGES);
            MOTE_TRY(mote_runs_sample(gpu, gpu_batch, n * stride, stride, pages, &visit->world->sampled));
        }
        while (run + 1 < gpu_batch->runs.count && gpu_batch->runs.items[run + 1].page <= n * stride) run++;
        MotePageHeader header = {.filled = PAGE_SLOTS,
                                 .flags = visit->batch->definition->local ? PAGE_IS_LOCAL : 0,
                                 .index = n % SAMPLE_PAGES};
        memcpy(header.origin, gpu_batch->runs.items[run].frame.origin, sizeof header.origin);
        visit_page(visit, &visit->world->sampled, header);
    }
    mote_slab_free(gpu, &visit->world->sampled);
    return MOTE_OK;
}

MoteStatus mote_emitter_visit(MoteWorld *world, MoteInstance *instance, uint32_t index, double most,
                              MoteParticleVisitor *visitor, void *user) {
    MOTE_TRY(mote_world_flush(world));
    MoteEmitterBatch *batch = &instance->effect->batches[index];
    const MoteEmitter *emitter = mote_emitter_of(instance, index);
    Visit visit = {world,          batch,   emitter, mote_node_pose(mote_emitter_node(instance, emitter)),
                   emitter->clock, visitor, user};
    MOTE_TRY(MOTE_RESERVE(world->read_columns, (size_t)batch->gpu_batch.pipeline->stride * (PAGE_SLOTS + 1) + 1));
    if (!batch->gpu_batch.pipeline->stateless) {
        visit_page_list(&visit, most);
        return MOTE_OK;
    }
    visit.clock = 0;
    MOTE_TRY(list_runs(world, batch, instance));
    return visit_runs(&world->gpu, &batch->gpu_batch, &visit, most);
}
