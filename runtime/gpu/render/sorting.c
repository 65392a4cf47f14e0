#include "runtime/gpu/render/sorting.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared_kernels.h"
#include "shaders/layout/sort.glsl"

enum { KEY_BITS = 32, PAIR_BYTES = 2 * sizeof(uint32_t) };

/* There is an even number of passes, so the pairs end in the buffer that they began in. */
static void sort_pairs(MoteGpu *gpu, uint32_t pairs) {
    const MoteProgram *const kernels[] = {gpu->shared->sort_count, gpu->shared->sort_sum, gpu->shared->sort_scatter};
    mote_buffer_bind(&gpu->shared->sort_tables.buffer, BINDING_TABLES);
    for (uint32_t shift = 0; shift < KEY_BITS; shift += DIGIT_BITS) {
        uint32_t from = shift / DIGIT_BITS % 2;
        mote_buffer_bind(&gpu->shared->sort_pairs[from].buffer, BINDING_PAIRS);
        mote_buffer_bind(&gpu->shared->sort_pairs[1 - from].buffer, BINDING_SORTED);
        for (size_t i = 0; i < MOTE_COUNT(kernels); i++) {
            mote_gpu_barrier();
            mote_program_use(kernels[i], pairs, shift, 0);
            mote_gpu_dispatch(gpu,
                              (kernels[i] == gpu->shared->sort_sum ? GROUP_THREADS : TILES_OF(pairs)) * GROUP_THREADS);
        }
    }
    mote_gpu_barrier();
}

/* A stateless batch has no slab, and no list. */
static MoteStatus draw_part(MoteRenderContext *render, MoteGpuBatch *batch, const MoteSlab *slab, uint32_t pages,
                            uint32_t first_page) {
    MoteGpu *gpu = render->gpu;
    uint32_t pairs = pages * PAGE_SLOTS;
    for (int i = 0; i < 2; i++)
        MOTE_TRY(mote_scratch_need(gpu, &gpu->shared->sort_pairs[i], (size_t)pairs * PAIR_BYTES));
    MOTE_TRY(mote_scratch_need(gpu, &gpu->shared->sort_tables,
                               TABLE_COUNTS(GROUP_THREADS, TILES_OF(pairs)) * sizeof(uint32_t)));

    const MoteProgram *program = NULL;
    MOTE_TRY(mote_gpu_batch_bind(gpu, batch, MOTE_KERNEL_KEYS, render->surface->gamma_space, &program));
    if (slab) mote_slab_bind(slab);
    mote_buffer_bind(&gpu->shared->sort_pairs[0].buffer, BINDING_PAIRS);
    mote_gpu_barrier();
    mote_program_use(program, pages, 0, first_page);
    mote_gpu_dispatch(gpu, pairs);
    sort_pairs(gpu, pairs);

    MoteDrawRange range = {.first_page = first_page, .pages = pages};
    mote_buffer_bind(&gpu->shared->sort_pairs[0].buffer, BINDING_PAIRS);
    if (batch->pipeline->trail_points) MOTE_TRY(mote_render_listed(render, batch, MOTE_KERNEL_TRAILS, slab, range));
    return batch->pipeline->hides_heads ? MOTE_OK : mote_render_listed(render, batch, MOTE_KERNEL_QUADS, slab, range);
}

MoteStatus mote_render_sorted(MoteRenderContext *render, MoteGpuBatch *batch, uint32_t *pages, uint32_t count) {
    uint32_t *own = pages + count;
    for (uint32_t slab = 0; slab < batch->pool.slabs.count; slab++) {
        uint32_t listed = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (pages[i] >> MOTE_SLAB_BITS == slab) own[listed++] = pages[i];
        }
        if (listed == 0) continue;
        MOTE_TRY(mote_stream_bind(render->gpu, own, listed * sizeof *own, BINDING_JOBS));
        MOTE_TRY(draw_part(render, batch, &batch->pool.slabs.items[slab], listed, slab << MOTE_SLAB_BITS));
    }
    return MOTE_OK;
}

MoteStatus mote_render_sorted_runs(MoteRenderContext *render, MoteGpuBatch *batch) {
    for (uint32_t first = 0; first < batch->run_pages; first += MOTE_SLAB_PAGES)
        MOTE_TRY(draw_part(render, batch, NULL, MOTE_MIN(batch->run_pages - first, (uint32_t)MOTE_SLAB_PAGES), first));
    return MOTE_OK;
}
