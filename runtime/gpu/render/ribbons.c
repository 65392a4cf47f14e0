#include "runtime/gpu/render/ribbons.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared_kernels.h"
#include "runtime/gpu/render/primitives.h"

/* A chunk's control points take at most 64 MB. llvmpipe ends a thread's loops after 65,535 passes, and
 * ribbon_links.comp takes one pass for each control point of a ribbon. */
enum { CHUNK_SPANS = 8192, SOFTWARE_CHUNK_SPANS = 960 };

static MoteStatus lay_out(MoteGpu *gpu, MoteGpuBatch *batch, const MoteRibbonSpan *spans, uint32_t count) {
    const MoteProgram *program = NULL;
    MOTE_TRY(mote_scratch_need(gpu, &gpu->shared->control_points, (size_t)count * PAGE_SLOTS * CONTROL_POINT_BYTES));
    MOTE_TRY(mote_stream_bind(gpu, spans, count * sizeof *spans, BINDING_JOBS));
    MOTE_TRY(mote_gpu_batch_bind(gpu, batch, MOTE_KERNEL_CONTROL_POINTS, false, &program));
    mote_buffer_bind(&gpu->shared->control_points.buffer, BINDING_LISTS);
    mote_gpu_barrier();
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        if (batch->pool.slabs.items[i].used == 0) continue;
        mote_slab_bind(&batch->pool.slabs.items[i]);
        mote_program_use(program, count, i, 0);
        mote_gpu_dispatch(gpu, count * PAGE_SLOTS);
    }
    mote_gpu_barrier();

    MOTE_TRY(mote_pipeline_bind(gpu, batch->pipeline, MOTE_KERNEL_LINKS, false, &program));
    mote_program_use(program, 0, 0, 0);
    glDispatchCompute(count, 1, 1);
    gpu->dispatches++;
    mote_gpu_barrier();
    return MOTE_OK;
}

static MoteStatus draw_chunk(MoteRenderContext *render, MoteGpuBatch *batch, const MoteRibbonSpan *spans,
                             uint32_t count) {
    const MoteProgram *program = NULL;
    MOTE_TRY(lay_out(render->gpu, batch, spans, count));
    MOTE_TRY(mote_render_begin_renderer(render, batch, MOTE_KERNEL_QUADS, &program));
    mote_program_use(program, 0, 0, 0);
    mote_renderer_draw(render->gpu, batch->pipeline, count);
    glDepthMask(GL_FALSE);
    return MOTE_OK;
}

MoteStatus mote_render_ribbons(MoteRenderContext *render, MoteGpuBatch *batch, MoteRibbonSpan *spans, uint32_t count) {
    const MoteContext *context = &render->gpu->context;
    uint32_t most = context->software ? SOFTWARE_CHUNK_SPANS : CHUNK_SPANS;
    most = (uint32_t)MOTE_MIN((size_t)most, context->block_bytes / PAGE_SLOTS / CONTROL_POINT_BYTES);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        if (spans[first].count > most) {
            spans[first + most].count = spans[first].count - most;
            spans[first].count = most;
        }
        while (end < count && end - first + spans[end].count <= most) end += spans[end].count;
        MOTE_TRY(draw_chunk(render, batch, spans + first, end - first));
    }
    return MOTE_OK;
}
