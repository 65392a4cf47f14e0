#include "runtime/gpu/render/ribbons.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/render/primitives.h"
#include "runtime/gpu/particles/shared_kernels.h"

/* A round's knots take at most 64 MB. llvmpipe ends a thread's loops after 65,535 passes, and ribbon_links.comp takes
 * one for each knot of a ribbon. */
enum { ROUND_REACHES = 8192, SOFTWARE_ROUND_REACHES = 960 };

static MoteStatus lay_out(MoteGpu *gpu, MoteBatch *batch, const MoteReach *reaches, uint32_t count) {
    const MoteProgram *program = NULL;
    MOTE_TRY(mote_scratch_need(gpu, &gpu->shared->knots, (size_t)count * PAGE_SLOTS * KNOT_BYTES));
    MOTE_TRY(mote_stream_bind(gpu, reaches, count * sizeof *reaches, BINDING_JOBS));
    MOTE_TRY(mote_batch_bind(gpu, batch, MOTE_KERNEL_KNOTS, false, &program));
    mote_buffer_bind(&gpu->shared->knots.buffer, BINDING_LISTS);
    mote_gpu_barrier();
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        if (batch->pool.slabs.items[i].used == 0) continue;
        mote_slab_bind(&batch->pool.slabs.items[i]);
        mote_program_use(program, count, i, 0);
        mote_gpu_dispatch(gpu, count * PAGE_SLOTS);
    }
    mote_gpu_barrier();

    MOTE_TRY(mote_kit_bind(gpu, batch->kit, MOTE_KERNEL_LINKS, false, &program));
    mote_program_use(program, 0, 0, 0);
    glDispatchCompute(count, 1, 1);
    gpu->dispatches++;
    mote_gpu_barrier();
    return MOTE_OK;
}

static MoteStatus draw_round(MoteDrawing *drawing, MoteBatch *batch, const MoteReach *reaches, uint32_t count) {
    const MoteProgram *program = NULL;
    MOTE_TRY(lay_out(drawing->gpu, batch, reaches, count));
    MOTE_TRY(mote_drawing_begin_form(drawing, batch, MOTE_KERNEL_QUADS, &program));
    mote_program_use(program, 0, 0, 0);
    mote_form_draw(drawing->gpu, batch->kit, count);
    glDepthMask(GL_FALSE);
    return MOTE_OK;
}

MoteStatus mote_drawing_ribbons(MoteDrawing *drawing, MoteBatch *batch, MoteReach *reaches, uint32_t count) {
    const MoteContext *context = &drawing->gpu->context;
    uint32_t most = context->software ? SOFTWARE_ROUND_REACHES : ROUND_REACHES;
    most = (uint32_t)MOTE_MIN((size_t)most, context->block_bytes / PAGE_SLOTS / KNOT_BYTES);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        if (reaches[first].count > most) {
            reaches[first + most].count = reaches[first].count - most;
            reaches[first].count = most;
        }
        while (end < count && end - first + reaches[end].count <= most) end += reaches[end].count;
        MOTE_TRY(draw_round(drawing, batch, reaches + first, end - first));
    }
    return MOTE_OK;
}
