#include "runtime/gpu/render/vertex_prepass.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared_kernels.h"
#include "shaders/layout/prepass.glsl"

typedef struct PrepassChunk PrepassChunk;

enum { CHUNK_BYTES = 1 << 25 };

static MoteStatus fill_chunk(MoteRenderContext *render, MoteGpuBatch *batch, PrepassChunk chunk, MoteDrawRange range,
                             bool splats) {
    MoteGpu *gpu = render->gpu;
    const MoteProgram *program = NULL;
    MoteKernel kernel = chunk.corners ? MOTE_KERNEL_TRAIL_PREPASS : MOTE_KERNEL_SPRITE_PREPASS;
    MOTE_TRY(mote_stream_bind_uniforms(gpu, &chunk, sizeof chunk, UNIFORM_CHUNK));
    MOTE_TRY(mote_gpu_batch_bind(gpu, batch, kernel, render->surface->gamma_space, &program));
    mote_buffer_bind(&gpu->shared->prepass.buffer, BINDING_PREPASS);
    mote_gpu_barrier();
    mote_program_use(program, range.start, splats, range.first_page);
    mote_gpu_dispatch(gpu, chunk.pages * PAGE_SLOTS * MOTE_MAX(chunk.corners, 1U));
    mote_gpu_barrier();
    return MOTE_OK;
}

static MoteStatus splat_trails(MoteRenderContext *render, MoteGpuBatch *batch, PrepassChunk chunk) {
    MoteGpu *gpu = render->gpu;
    const MoteProgram *program = NULL;
    MOTE_TRY(mote_render_open_accumulators(render));
    MOTE_TRY(mote_gpu_batch_bind(gpu, batch, MOTE_KERNEL_SPLAT_TRAILS, render->surface->gamma_space, &program));
    mote_buffer_bind(&gpu->shared->prepass.buffer, BINDING_PREPASS_VERTICES);
    mote_program_use(program, 0, 0, 0);
    mote_gpu_dispatch(gpu, chunk.pages * PAGE_SLOTS * (chunk.corners / 2 - 1));
    mote_gpu_barrier();
    return MOTE_OK;
}

static MoteStatus draw_chunk(MoteRenderContext *render, MoteGpuBatch *batch, MoteKernel kernel) {
    MoteGpu *gpu = render->gpu;
    const MoteProgram *program = NULL;
    MOTE_TRY(mote_render_begin_renderer(render, batch, kernel, &program));
    mote_buffer_bind(&gpu->shared->prepass.buffer, BINDING_PREPASS);
    mote_program_use(program, 0, 0, 0);
    mote_bind_buffer(GL_DRAW_INDIRECT_BUFFER, gpu->shared->prepass.buffer.name);
    if (kernel == MOTE_KERNEL_TRAILS) {
        glDrawArraysIndirect(GL_TRIANGLE_STRIP, NULL);
    } else {
        glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, NULL);
    }
    gpu->draws++;
    glDepthMask(GL_FALSE);
    return MOTE_OK;
}

MoteStatus mote_render_with_prepass(MoteRenderContext *render, MoteGpuBatch *batch, MoteKernel kernel,
                                    const MoteSlab *slab, MoteDrawRange range) {
    PrepassChunk chunk = {.filtered = range.filtered,
                          .corners = kernel == MOTE_KERNEL_TRAILS ? 2 * batch->pipeline->trail_points : 0};
    uint32_t page_bytes = PAGE_SLOTS * (chunk.corners ? chunk.corners * PREPASS_VERTEX_BYTES : PREPASS_SPRITE_BYTES);
    uint32_t reach = MOTE_MIN(CHUNK_BYTES / page_bytes, range.pages);
    bool splats = chunk.corners && batch->pipeline->splats_trails && mote_render_takes_splats(render);
    MOTE_TRY(
        mote_scratch_need(render->gpu, &render->gpu->shared->prepass, PREPASS_HEAD_BYTES + (size_t)reach * page_bytes));
    for (; chunk.first < range.pages; chunk.first += reach) {
        chunk.pages = MOTE_MIN(reach, range.pages - chunk.first);
        if (slab) mote_slab_bind(slab);
        MOTE_TRY(fill_chunk(render, batch, chunk, range, splats));
        if (splats) MOTE_TRY(splat_trails(render, batch, chunk));
        MOTE_TRY(draw_chunk(render, batch, kernel));
    }
    return MOTE_OK;
}
