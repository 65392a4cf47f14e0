#include "runtime/gpu/render/vertex_prepass.h"

#include "runtime/gpu/gl/buffer.h"
#include "shaders/layout/prepass.glsl"
#include "runtime/gpu/particles/shared_kernels.h"

typedef struct StageRound StageRound;

enum { ROUND_BYTES = 1 << 25 };

static MoteStatus fill_round(MoteDrawing *drawing, MoteBatch *batch, StageRound round, MoteListing listing,
                             bool splats) {
    MoteGpu *gpu = drawing->gpu;
    const MoteProgram *program = NULL;
    MoteKernel kernel = round.corners ? MOTE_KERNEL_STAGE_TRAILS : MOTE_KERNEL_STAGE_SPRITES;
    MOTE_TRY(mote_stream_bind_uniforms(gpu, &round, sizeof round, UNIFORM_ROUND));
    MOTE_TRY(mote_batch_bind(gpu, batch, kernel, drawing->surface->plain, &program));
    mote_buffer_bind(&gpu->shared->staged.buffer, BINDING_STAGED);
    mote_gpu_barrier();
    mote_program_use(program, listing.start, splats, listing.first_page);
    mote_gpu_dispatch(gpu, round.pages * PAGE_SLOTS * MOTE_MAX(round.corners, 1U));
    mote_gpu_barrier();
    return MOTE_OK;
}

static MoteStatus splat_trails(MoteDrawing *drawing, MoteBatch *batch, StageRound round) {
    MoteGpu *gpu = drawing->gpu;
    const MoteProgram *program = NULL;
    MOTE_TRY(mote_drawing_open_light(drawing));
    MOTE_TRY(mote_batch_bind(gpu, batch, MOTE_KERNEL_SPLAT_TRAILS, drawing->surface->plain, &program));
    mote_buffer_bind(&gpu->shared->staged.buffer, BINDING_STAGED_VERTICES);
    mote_program_use(program, 0, 0, 0);
    mote_gpu_dispatch(gpu, round.pages * PAGE_SLOTS * (round.corners / 2 - 1));
    mote_gpu_barrier();
    return MOTE_OK;
}

static MoteStatus draw_round(MoteDrawing *drawing, MoteBatch *batch, MoteKernel kernel) {
    MoteGpu *gpu = drawing->gpu;
    const MoteProgram *program = NULL;
    MOTE_TRY(mote_drawing_begin_form(drawing, batch, kernel, &program));
    mote_buffer_bind(&gpu->shared->staged.buffer, BINDING_STAGED);
    mote_program_use(program, 0, 0, 0);
    mote_bind_buffer(GL_DRAW_INDIRECT_BUFFER, gpu->shared->staged.buffer.name);
    if (kernel == MOTE_KERNEL_TRAILS) {
        glDrawArraysIndirect(GL_TRIANGLE_STRIP, NULL);
    } else {
        glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, NULL);
    }
    gpu->draws++;
    glDepthMask(GL_FALSE);
    return MOTE_OK;
}

MoteStatus mote_drawing_staged(MoteDrawing *drawing, MoteBatch *batch, MoteKernel kernel, const MoteSlab *slab,
                               MoteListing listing) {
    StageRound round = {.sifted = listing.sifted,
                        .corners = kernel == MOTE_KERNEL_TRAILS ? 2 * batch->kit->trail_points : 0};
    uint32_t page_bytes = PAGE_SLOTS * (round.corners ? round.corners * STAGED_VERTEX_BYTES : STAGED_SPRITE_BYTES);
    uint32_t reach = MOTE_MIN(ROUND_BYTES / page_bytes, listing.pages);
    bool splats = round.corners && batch->kit->splats_trails && mote_drawing_takes_splats(drawing);
    MOTE_TRY(
        mote_scratch_need(drawing->gpu, &drawing->gpu->shared->staged, STAGED_HEAD_BYTES + (size_t)reach * page_bytes));
    for (; round.first < listing.pages; round.first += reach) {
        round.pages = MOTE_MIN(reach, listing.pages - round.first);
        if (slab) mote_slab_bind(slab);
        MOTE_TRY(fill_round(drawing, batch, round, listing, splats));
        if (splats) MOTE_TRY(splat_trails(drawing, batch, round));
        MOTE_TRY(draw_round(drawing, batch, kernel));
    }
    return MOTE_OK;
}
