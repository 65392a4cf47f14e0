#include "runtime/scene/paged/migration.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/instance_data.h"

typedef MOTE_ARRAY(uint32_t) Numbers;

/* The pages that are being moved: each one's number in the pool that it leaves, and in the pool that it enters. */
typedef struct Move {
    MotePool *from, *to;
    Numbers old, taken;
} Move;

static MoteStatus take_pages(MoteGpu *gpu, const MoteEffect *effect, const MoteEmitterBatch *batch, Move *move) {
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        const MoteEmitter *emitter = &batch->emitters.items[row];
        MOTE_TRY(MOTE_RESERVE(move->old, (size_t)move->old.count + mote_emitter_pages(emitter) + 1));
        move->old.count += mote_emitter_list_pages(move->from, emitter, move->old.items + move->old.count);
    }
    MOTE_TRY(MOTE_RESERVE(move->taken, move->old.count));
    for (uint32_t i = 0; i < move->old.count; i++) {
        MOTE_TRY(mote_pool_take(gpu, move->to, move->old.count - i, &move->taken.items[i]));
        move->taken.count++;
        MotePage *page = mote_pool_page(move->to, move->taken.items[i]);
        *page = *mote_pool_page(move->from, move->old.items[i]);
        page->header.index = move->taken.items[i] % MOTE_SLAB_PAGES;
        page->edited = true;
    }
    return mote_pools_flush(gpu);
}

static void copy_pages(const MoteEffect *effect, MoteEmitterBatch *batch, const Move *move) {
    for (uint32_t i = 0; i < move->old.count; i++)
        mote_pool_copy_page(move->from, move->old.items[i], move->to, move->taken.items[i]);
    for (uint32_t row = 0, i = 0; row < effect->rows.count && i < move->taken.count; row++) {
        MoteEmitter *emitter = &batch->emitters.items[row];
        uint32_t listed = emitter->page_list.pages;
        emitter->page_list = (MotePageList){0};
        for (; listed > 0; listed--) mote_page_list_link(move->to, &emitter->page_list, move->taken.items[i++]);
        for (uint32_t n = 0; emitter->child_state && n < emitter->child_state->page_reserve.pages.count; n++) {
            mote_pool_copy_header(move->from, move->old.items[i], move->to, move->taken.items[i]);
            emitter->child_state->page_reserve.pages.items[n] = move->taken.items[i++];
        }
    }
}

/* A failure leaves the batch as it was. */
static MoteStatus move_to(MoteGpu *gpu, const MoteEffect *effect, MoteEmitterBatch *batch, MotePool *pool) {
    Move move = {.from = batch->gpu_batch.pool, .to = pool};
    MoteStatus status = take_pages(gpu, effect, batch, &move);
    if (status == MOTE_OK) copy_pages(effect, batch, &move);
    const Numbers *spare = status == MOTE_OK ? &move.old : &move.taken;
    for (uint32_t i = 0; i < spare->count; i++)
        mote_pool_give_back(status == MOTE_OK ? move.from : pool, spare->items[i]);
    if (status == MOTE_OK) mote_gpu_batch_set_pool(gpu, &batch->gpu_batch, pool);
    MOTE_FREE(move.old);
    MOTE_FREE(move.taken);
    return status;
}

/* Columns are rewritten a slab at a time, so the particles must first be in a pool by themselves. */
static MoteStatus move_apart(MoteGpu *gpu, const MoteEffect *effect, MoteEmitterBatch *batch) {
    MotePool *own = NULL;
    MOTE_TRY(mote_pool_acquire(gpu, batch->gpu_batch.pool->stride, false, &own));
    MoteStatus status = move_to(gpu, effect, batch, own);
    mote_pool_release(gpu, own);
    return status;
}

static MoteStatus carry_over(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch) {
    MoteGpuBatch *gpu_batch = &batch->gpu_batch;
    const MotePipeline *pipeline = gpu_batch->pipeline;
    if (gpu_batch->pool == pipeline->pool && !pipeline->migrates) return MOTE_OK;
    if (!mote_emitter_batch_has_pages(effect, batch)) {
        mote_gpu_batch_set_pool(&world->gpu, gpu_batch, pipeline->pool);
        return MOTE_OK;
    }
    MOTE_TRY(mote_pools_flush(&world->gpu));
    if (pipeline->migrates && gpu_batch->pool->is_shared) MOTE_TRY(move_apart(&world->gpu, effect, batch));
    if (pipeline->migrates) MOTE_TRY(mote_rows_refresh(world, effect, batch));
    if (pipeline->migrates || (pipeline->stride == 0 && !gpu_batch->pool->is_shared))
        MOTE_TRY(mote_gpu_batch_migrate(&world->gpu, gpu_batch));
    bool can_stay =
        pipeline->is_specialised && !gpu_batch->pool->is_shared && gpu_batch->pool->stride == pipeline->stride;
    return can_stay ? MOTE_OK : move_to(&world->gpu, effect, batch, pipeline->pool);
}

void mote_emitter_batch_migrate(MoteWorld *world, MoteEffect *effect, MoteEmitterBatch *batch) {
    batch->fault = 0;
    batch->code_frame = world->frame;
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        const MoteEmitter *emitter = &batch->emitters.items[row];
        mote_counts_clear(&world->shared.counts, emitter->counters, 1U << COUNTER_FAULT);
        if (!batch->definition->open_ended) continue;
        mote_page_list_unschedule(batch->gpu_batch.pool, &emitter->page_list);
        if (emitter->child_state) mote_child_state_unschedule(batch->gpu_batch.pool, emitter->child_state);
    }
    if (carry_over(world, effect, batch) == MOTE_OK) return;
    mote_effect_set_pending_error(effect);
    mote_emitter_batch_empty(world, effect, batch);
}
