#include "runtime/gpu/render/draw_passes.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared.h"
#include "runtime/gpu/render/direct_sprites.h"
#include "runtime/gpu/render/hazes.h"
#include "runtime/gpu/render/order/drawing.h"

static const MoteDrawOrdering *ordering_of(const MoteDrawing *drawing) {
    return mote_gpu_has_compute(drawing->gpu) ? &mote_compute_ordering : &mote_fragment_ordering;
}

/* The depth is copied first, since the fragment back end then leaves the surface. */
static MoteStatus allocate(MoteDrawing *drawing) {
    mote_render_resume(drawing->render);
    if (drawing->list->has_flares) MOTE_TRY(mote_render_refresh_depth(drawing->render));
    size_t bytes = mote_draw_list_room(drawing->list) * sizeof(vec4);
    MOTE_TRY(mote_shared_scratch(drawing->gpu, MOTE_SCRATCH_STAGED, bytes, &drawing->staged));
    return ordering_of(drawing)->allocate(drawing);
}

static MoteStatus stage_particles(MoteDrawing *drawing) {
    mote_buffer_bind(drawing->marks, BINDING_MARKS);
    mote_buffer_bind(drawing->staged, BINDING_STAGED);
    return mote_jobs_run(drawing->gpu, &drawing->list->staging,
                         (MoteDispatch){.binding = BINDING_JOBS, .z = drawing->positions});
}

/* See shaders/render/strips/ribbon_point.glsl. */
static MoteStatus stage_ribbons(MoteDrawing *drawing) {
    MoteGpu *gpu = drawing->gpu;
    MoteDrawList *list = drawing->list;
    uint32_t count = list->spans.count;
    if (count == 0) return MOTE_OK;
    const MoteBuffer *points = NULL;
    MoteSlice spans;
    uint32_t point_vectors = count * PAGE_SLOTS * (CONTROL_POINT_BYTES / (uint32_t)sizeof(vec4));
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_CONTROL_POINTS,
                                 (point_vectors + list->ribbon_material_vectors) * sizeof(vec4), &points));
    MOTE_TRY(mote_stream_send(gpu, list->spans.items, count * sizeof(MoteRibbonSpan), &spans));
    mote_buffer_bind(points, BINDING_STAGED);
    mote_slice_bind(spans, BINDING_LISTS);
    MOTE_TRY(mote_jobs_run(gpu, &list->ribbon_points, (MoteDispatch){.binding = BINDING_JOBS, .z = point_vectors}));
    mote_gpu_barrier();

    mote_buffer_bind(points, BINDING_COUNTS);
    mote_slice_bind(spans, BINDING_SPANS);
    mote_buffer_bind(drawing->marks, BINDING_MARKS);
    mote_buffer_bind(drawing->staged, BINDING_STAGED);
    return ordering_of(drawing)->stage_ribbons(
        drawing, mote_kernel_for_materials(MOTE_KERNEL_STAGE_RIBBONS, list->ribbon_material_vectors));
}

static MoteStatus put_in_order(MoteDrawing *drawing) { return ordering_of(drawing)->put_in_order(drawing); }

static MoteStatus splat_run(const MoteDrawing *drawing, const MoteRun *run) {
    MoteGpu *gpu = drawing->gpu;
    MoteWork work = {run->end - run->first, run->first, drawing->positions};
    uint32_t threads = work.x * mote_kernel_page_threads(gpu, MOTE_KERNEL_SPLAT_NARROW, NULL);
    MOTE_TRY(mote_render_open_accumulators(drawing->render));
    mote_buffer_bind(drawing->staged, BINDING_STAGED_TO_SPLAT);
    if (run->state.has_narrow)
        MOTE_TRY(mote_kernel_run(gpu, run->state.is_plain ? MOTE_KERNEL_PLAIN_SPLATS : MOTE_KERNEL_SPLAT_NARROW, work,
                                 threads));
    if (run->state.has_wide) MOTE_TRY(mote_kernel_run(gpu, MOTE_KERNEL_SPLAT_WIDE, work, work.x * GROUP_THREADS));
    return run->state.has_trail_splats ? mote_kernel_run(gpu, MOTE_KERNEL_SPLAT_TRAILS, work, work.x * GROUP_THREADS)
                                       : MOTE_OK;
}

static MoteKernel kernel_to_blend(const MoteRunState *state) {
    static const MoteKernel kernels[2][2] = {{MOTE_KERNEL_QUADS, MOTE_KERNEL_LIT_QUADS},
                                             {MOTE_KERNEL_MESHES, MOTE_KERNEL_LIT_MESHES}};
    if (state->is_tiled) return state->is_lit ? MOTE_KERNEL_LIT_TILES : MOTE_KERNEL_TILES;
    if (state->is_default_mesh) return MOTE_KERNEL_DEFAULT_MESHES;
    if (state->is_plain) return MOTE_KERNEL_PLAIN_QUADS;
    return state->has_own_quads ? MOTE_KERNEL_OWN_QUADS : kernels[state->draws_meshes][state->is_lit];
}

static MoteStatus use_program(const MoteDrawing *drawing, const MoteRunState *state, MoteWork work) {
    MoteKernel kernel = mote_kernel_for_materials(kernel_to_blend(state), state->has_material);
    if (state->has_pixel) {
        mote_buffer_bind(&drawing->gpu->shared->counts.buffer, BINDING_PIXEL_FAULTS);
        mote_render_bind_textures(drawing->render, MATERIAL_TEXTURE_SLOTS,
                                  (const MoteTexture *const *)state->pipeline->textures + MOTE_TEXTURE_NAMED,
                                  MOST_NAMED_TEXTURES);
    }
    return mote_pipeline_use(drawing->gpu, state->pipeline, kernel, work);
}

static MoteStatus blend_run(const MoteDrawing *drawing, const MoteRun *run) {
    if (run->state.is_direct) return mote_direct_sprites_draw(drawing->render, run);
    MOTE_TRY(mote_render_set_blending(drawing->render, run->state.pipeline, run->state.is_additive));
    if (run->state.normal_map) mote_texture_bind(run->state.normal_map, UNIT_NORMALS);
    mote_buffer_bind(drawing->staged, BINDING_STAGED);
    MoteWork work = ordering_of(drawing)->work_of(drawing, run);
    work.z = run->state.is_tiled ? drawing->render->surface->clamps : run->state.pipeline->mesh;
    MOTE_TRY(use_program(drawing, &run->state, work));
    return ordering_of(drawing)->draw(drawing, run);
}

static MoteStatus draw_run(const MoteDrawing *drawing, const MoteRun *run) {
    bool is_haze = run->state.pipeline->blend == MOTE_BLEND_DISTORT;
    MOTE_TRY((is_haze ? mote_render_begin_hazes : mote_render_end_hazes)(drawing->render));
    if (run->state.is_soft)
        MOTE_TRY((run->state.is_tiled ? mote_render_lend_depth : mote_render_refresh_depth)(drawing->render));
    mote_render_bind_textures(drawing->render, 0, run->textures, run->texture_count);
    if (run->state.has_narrow || run->state.has_trail_splats) MOTE_TRY(splat_run(drawing, run));
    if (!run->state.has_drawn) return MOTE_OK;
    MoteRenderContext *render = drawing->render;
    if (!run->state.pipeline->ignores_depth || !render->view.depth_test || render->view.is_shadow)
        return blend_run(drawing, run);
    MOTE_TRY(mote_render_set_depth_test(render, false));
    MOTE_TRY(blend_run(drawing, run));
    return mote_render_set_depth_test(render, true);
}

static MoteStatus draw_runs(MoteDrawing *drawing) {
    mote_render_resume(drawing->render);
    for (const MoteRun *run = drawing->list->runs.items; run < drawing->list->runs.items + drawing->list->runs.count;
         run++) {
        if (run->end <= run->first) continue;
        mote_stopwatch_start(drawing->gpu, run->state.stopwatch);
        MoteStatus status = draw_run(drawing, run);
        mote_stopwatch_stop(drawing->gpu, run->state.stopwatch);
        MOTE_TRY(status);
    }
    return mote_render_end_hazes(drawing->render);
}

static MoteStatus (*const STAGING[])(MoteDrawing *drawing) = {allocate, stage_particles, stage_ribbons, put_in_order};

MoteStatus mote_draw_passes_run(MoteRenderContext *render) {
    MoteDrawing drawing = {render, render->gpu, render->list, render->list->pages.count};
    MOTE_TRY(mote_shared_bind(render->gpu));
    for (size_t i = 0; i < MOTE_COUNT(STAGING) && drawing.positions; i++) MOTE_TRY(STAGING[i](&drawing));
    return draw_runs(&drawing);
}
