#include "runtime/scene/paged/occupancy.h"

#include "runtime/gpu/gl/buffer.h"

/* In frames. It is longer than a readback's lag, so only one count is ever on its way. */
enum { OCCUPANCY_PERIOD = 8 };

static MoteStatus list_batch(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch, uint32_t *count) {
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        const MotePageList *page_list = &batch->emitters.items[row].page_list;
        for (uint32_t n = 0, number = page_list->first; n < page_list->pages; n++) {
            MotePage *page = mote_pool_page(batch->gpu_batch.pool, number);
            page->counted = (*count)++;
            MOTE_TRY(mote_jobs_add_page(&world->page_jobs, &batch->gpu_batch, MOTE_KERNEL_OCCUPANCY,
                                        (MotePageJob){number, 0, page->counted, 0}));
            number = *mote_pool_next(batch->gpu_batch.pool, number);
        }
    }
    batch->has_occupancy = true;
    batch->occupancy_frame = world->frame;
    return MOTE_OK;
}

MoteStatus mote_occupancy_send(MoteWorld *world) {
    if (world->frame % OCCUPANCY_PERIOD != 0) return MOTE_OK;
    uint32_t count = 0;
    mote_jobs_empty(&world->page_jobs);
    for (uint32_t i = 0; i < world->effects.count && world->has_sparse_batches; i++) {
        for (MoteEmitterBatch *batch = world->effects.items[i]->batches; batch && batch->definition; batch++) {
            if (batch->sparse) MOTE_TRY(list_batch(world, world->effects.items[i], batch, &count));
        }
    }
    if (count == 0) {
        mote_readback_free(&world->gpu, &world->occupancy_readback);
        return MOTE_OK;
    }
    MOTE_TRY(mote_readback_begin(&world->gpu, &world->occupancy_readback, count));
    mote_buffer_bind(&world->occupancy_readback.buffer, BINDING_TOTALS);
    MOTE_TRY(mote_jobs_run(&world->gpu, &world->page_jobs, (MoteDispatch){.binding = BINDING_JOBS}));
    mote_gpu_barrier();
    mote_readback_send(&world->occupancy_readback);
    return MOTE_OK;
}

MoteStatus mote_occupancy_compact(MoteWorld *world, MoteEmitterBatch *batch, MoteEmitter *emitter) {
    uint32_t frame = world->frame - MOTE_READBACK_LAG;
    if (!batch->has_occupancy || batch->occupancy_frame != frame ||
        !mote_readback_arrived(&world->occupancy_readback, true))
        return MOTE_OK;
    MoteOccupancy occupancy = {frame, world->occupancy_readback.words.items};
    return mote_page_list_compact(batch->gpu_batch.pool, &emitter->page_list, &occupancy, world->frame);
}

bool mote_occupancy_is_pending(const MoteWorld *world, const MoteEmitterBatch *batch, uint32_t frame) {
    bool is_used = world->has_received && frame == world->frame - MOTE_READBACK_LAG;
    return batch->has_occupancy && batch->occupancy_frame == frame && !is_used;
}

uint32_t mote_occupancy_of(MoteWorld *world, const MoteEmitterBatch *batch, const MotePage *page) {
    uint32_t frame = batch->occupancy_frame;
    bool is_counted = world->frame - frame <= MOTE_READBACK_LAG && mote_occupancy_is_pending(world, batch, frame) &&
                      !mote_is_before(frame, page->touched) && mote_readback_arrived(&world->occupancy_readback, true);
    return is_counted ? world->occupancy_readback.words.items[page->counted] : PAGE_SLOTS;
}

MoteStatus mote_occupancy_restore(MoteWorld *world, MotePage *page, uint32_t living) {
    page->counted = world->occupancy_readback.words.count;
    return MOTE_PUSH(world->occupancy_readback.words, living);
}
