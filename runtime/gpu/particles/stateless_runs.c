#include "runtime/gpu/particles/stateless_runs.h"

#include "runtime/gpu/gl/buffer.h"

void mote_runs_clear(MoteGpuBatch *batch) {
    batch->runs.count = batch->run_pages = 0;
    batch->sent_runs = (MoteSlice){0};
}

MoteStatus mote_runs_add(MoteGpuBatch *batch, MoteStatelessRun run) {
    uint32_t pages = (run.count + PAGE_SLOTS - 1) / PAGE_SLOTS;
    if (batch->run_pages + pages > MOTE_MAX_STATELESS / PAGE_SLOTS) {
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "has a stateless emitter with over %d particles", MOTE_MAX_STATELESS);
    }
    run.page = batch->run_pages;
    MOTE_TRY(MOTE_PUSH(batch->runs, run));
    batch->run_pages += pages;
    batch->sent_runs = (MoteSlice){0};
    return MOTE_OK;
}

uint32_t mote_runs_most_pages(const MoteGpu *gpu, const MoteGpuBatch *batch, MoteKernel kernel) {
    uint32_t most = MOTE_MAX_GROUPS * (GROUP_THREADS / mote_pipeline_page_threads(gpu, batch->pipeline, kernel));
    return mote_pages_in_dispatch(mote_gpu_batch_page_cost(batch, kernel), most);
}

MoteStatus mote_runs_count_living(MoteGpu *gpu, MoteGpuBatch *batch) {
    uint32_t reach = mote_runs_most_pages(gpu, batch, MOTE_KERNEL_COUNT_STATELESS);
    for (uint32_t first = 0; first < batch->run_pages; first += reach) {
        uint32_t pages = MOTE_MIN(reach, batch->run_pages - first);
        MOTE_TRY(mote_gpu_batch_use(gpu, batch, MOTE_KERNEL_COUNT_STATELESS, (MoteWork){pages, 0, first}));
        MOTE_TRY(mote_gpu_batch_dispatch(gpu, batch, MOTE_KERNEL_COUNT_STATELESS, pages));
    }
    mote_gpu_barrier();
    return MOTE_OK;
}

MoteStatus mote_runs_sample(MoteGpu *gpu, MoteGpuBatch *batch, uint32_t first, uint32_t stride, uint32_t count,
                            MoteSlab *slab) {
    MOTE_TRY(mote_buffer_allocate(gpu, &slab->slots, count * sizeof(MotePageSlots), GL_STREAM_READ));
    MOTE_TRY(
        mote_buffer_allocate(gpu, &slab->columns, mote_column_bytes(batch->pipeline->stride, count), GL_STREAM_READ));
    mote_buffer_bind(&slab->slots, BINDING_SLOTS);
    mote_buffer_bind(&slab->columns, BINDING_COLUMNS);
    MOTE_TRY(mote_gpu_batch_use(gpu, batch, MOTE_KERNEL_SAMPLE, (MoteWork){count, stride, first}));
    MOTE_TRY(mote_kernel_dispatch(
        gpu, (MoteLaunch){count * PAGE_SLOTS, mote_gpu_batch_write_shape(batch, MOTE_KERNEL_SAMPLE)}));
    mote_gpu_barrier();
    return MOTE_OK;
}
