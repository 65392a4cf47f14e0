#include "runtime/gpu/render/draw_passes.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/asset_buffer.h"
#include "runtime/gpu/particles/shared.h"
#include "runtime/gpu/render/draw_list.h"
#include "runtime/gpu/render/hazes.h"
#include "runtime/gpu/render/sorting.h"
#include "runtime/gpu/render/tiles.h"

typedef struct Drawing {
    MoteRenderContext *render;
    MoteGpu *gpu;
    MoteDrawList *list;
    uint32_t positions;
    uint32_t order_start; /* in words, after the commands */
    bool has_order;       /* anything may be left for the rasterizer */
    const MoteBuffer *staged, *marks, *order;
    MoteSlice drawn_pages;
} Drawing;

static MoteStatus allocate(Drawing *drawing) {
    MoteGpu *gpu = drawing->gpu;
    const MoteDrawList *list = drawing->list;
    size_t vectors = mote_draw_list_room(list);
    size_t mark_words = ITEM_WORD((size_t)drawing->positions, (size_t)drawing->positions, 0);
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_STAGED, vectors * sizeof(vec4), &drawing->staged));
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_MARKS, mark_words * sizeof(uint32_t), &drawing->marks));
    for (uint32_t i = 0; i < list->runs.count; i++) drawing->has_order |= list->runs.items[i].state.has_drawn;
    /* No quad is staged in less than a sprite's room. */
    size_t order_words = drawing->order_start + drawing->staged->bytes / sizeof(vec4) / SPRITE_VECTORS;
    if (drawing->has_order)
        MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_ORDER, order_words * sizeof(uint32_t), &drawing->order));

    /* What an earlier list has drawn from these buffers must have been read by now. */
    mote_gpu_barrier();
    mote_buffer_zero(drawing->marks, 0, BLOCK_WORD((size_t)drawing->positions) * sizeof(uint32_t));
    return mote_stream_send(gpu, list->pages.items, list->pages.count * sizeof(MoteDrawnPage), &drawing->drawn_pages);
}

static MoteStatus stage_particles(Drawing *drawing) {
    if (drawing->list->has_flares) MOTE_TRY(mote_render_refresh_depth(drawing->render));
    MOTE_TRY(mote_shared_bind(drawing->gpu));
    mote_buffer_bind(drawing->marks, BINDING_MARKS);
    mote_buffer_bind(drawing->staged, BINDING_STAGED);
    return mote_jobs_run(drawing->gpu, &drawing->list->staging,
                         (MoteDispatch){.binding = BINDING_JOBS, .z = drawing->positions});
}

/* See shaders/render/strips/ribbon_point.glsl. */
static MoteStatus stage_ribbons(Drawing *drawing) {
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
    mote_buffer_bind(points, BINDING_LISTS);
    mote_slice_bind(spans, GL_SHADER_STORAGE_BUFFER, BINDING_TOTALS);
    MOTE_TRY(mote_jobs_run(gpu, &list->ribbon_points, (MoteDispatch){.binding = BINDING_JOBS, .z = point_vectors}));
    mote_gpu_barrier();

    mote_buffer_bind(points, BINDING_COUNTS);
    mote_slice_bind(spans, GL_SHADER_STORAGE_BUFFER, BINDING_SPANS);
    MOTE_TRY(mote_kernel_run(gpu, MOTE_KERNEL_RIBBON_LINKS, (MoteWork){0}, count * GROUP_THREADS));
    mote_gpu_barrier();

    mote_buffer_bind(drawing->marks, BINDING_MARKS);
    mote_buffer_bind(drawing->staged, BINDING_STAGED);
    return mote_kernel_run(gpu, mote_kernel_for_materials(MOTE_KERNEL_STAGE_RIBBONS, list->ribbon_material_vectors),
                           (MoteWork){count, 0, drawing->positions}, count * PAGE_SLOTS);
}

static MoteStatus sum_marks(Drawing *drawing) {
    mote_gpu_barrier();
    mote_slice_bind(drawing->drawn_pages, GL_SHADER_STORAGE_BUFFER, BINDING_DRAWN_PAGES);
    if (!drawing->has_order) return MOTE_OK;
    MOTE_TRY(mote_kernel_run(drawing->gpu, MOTE_KERNEL_SUM_MARKS, (MoteWork){.z = drawing->positions}, GROUP_THREADS));
    mote_gpu_barrier();
    return MOTE_OK;
}

static MoteStatus place(const Drawing *drawing, uint32_t runs) {
    uint32_t threads = drawing->positions * mote_kernel_page_threads(drawing->gpu, MOTE_KERNEL_PLACE, NULL);
    MoteWork work = {runs, drawing->order_start, drawing->positions};
    MOTE_TRY(mote_kernel_run(drawing->gpu, MOTE_KERNEL_PLACE, work, MOTE_MAX(threads, runs)));
    mote_gpu_barrier();
    return MOTE_OK;
}

static MoteStatus put_in_order(Drawing *drawing) {
    MoteDrawList *list = drawing->list;
    if (!drawing->has_order) return MOTE_OK;
    MOTE_TRY(MOTE_RESERVE(list->sent_runs, list->runs.count));
    for (uint32_t i = 0; i < list->runs.count; i++) {
        const MoteRun *run = &list->runs.items[i];
        uint32_t vertices =
            run->state.draws_meshes ? 3 * mote_asset_buffer_triangles(drawing->gpu, run->state.pipeline->mesh) : 0;
        list->sent_runs.items[i] = (struct DrawRun){run->first, MOTE_MAX(run->first, run->end), vertices,
                                                    1 + run->state.pipeline->draws_backs_first};
    }
    MOTE_TRY(mote_stream_bind(drawing->gpu, list->sent_runs.items, list->runs.count * sizeof(struct DrawRun),
                              BINDING_DRAW_RUNS));
    mote_buffer_bind(drawing->order, BINDING_ORDER);
    MoteSort sort = {list->sorted_pages * PAGE_SLOTS, list->sort_groups, drawing->positions};
    if (sort.pairs) MOTE_TRY(mote_sort_begin(drawing->gpu, sort));
    MOTE_TRY(place(drawing, list->runs.count));
    if (sort.pairs == 0) return MOTE_OK;
    MOTE_TRY(mote_sort_run(drawing->gpu, sort));
    return place(drawing, 0);
}

static MoteStatus bound_quads(Drawing *drawing) {
    const MoteDrawList *list = drawing->list;
    bool has_tiles = false;
    for (uint32_t i = 0; i < list->runs.count; i++)
        has_tiles |= list->runs.items[i].state.is_tiled && list->runs.items[i].state.has_drawn;
    if (!has_tiles) return MOTE_OK;
    MoteWork work = {(list->runs.count - 1) * COMMAND_WORDS, drawing->order_start};
    mote_buffer_bind(drawing->staged, BINDING_STAGED);
    return mote_tiles_bound(drawing->render, (uint32_t)(drawing->staged->bytes / sizeof(vec4) / SPRITE_VECTORS), work);
}

static MoteStatus splat_run(const Drawing *drawing, const MoteRun *run) {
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

static MoteStatus use_program(const Drawing *drawing, const MoteRunState *state, MoteWork work) {
    MoteKernel kernel = mote_kernel_for_materials(kernel_to_blend(state), state->has_material);
    if (state->has_pixel) {
        mote_buffer_bind(&drawing->gpu->shared->counts.buffer, BINDING_PIXEL_FAULTS);
        mote_render_bind_textures(drawing->render, MATERIAL_TEXTURE_SLOTS,
                                  (const MoteTexture *const *)state->pipeline->textures + MOTE_TEXTURE_NAMED,
                                  MOST_NAMED_TEXTURES);
    }
    return mote_pipeline_use(drawing->gpu, state->pipeline, kernel, work);
}

static MoteStatus blend_run(const Drawing *drawing, const MoteRun *run) {
    uint32_t command = (uint32_t)(run - drawing->list->runs.items) * COMMAND_WORDS;
    MOTE_TRY(mote_render_set_blending(drawing->render, run->state.pipeline, run->state.is_additive));
    if (run->state.normal_map) mote_texture_bind(run->state.normal_map, UNIT_NORMALS);
    mote_buffer_bind(drawing->staged, BINDING_STAGED);
    uint32_t detail = run->state.is_tiled ? drawing->render->surface->clamps : run->state.pipeline->mesh;
    MOTE_TRY(use_program(drawing, &run->state, (MoteWork){command, drawing->order_start, detail}));
    if (run->state.is_tiled) {
        mote_tiles_blend(drawing->render);
    } else {
        mote_render_draw_indirect(drawing->render, drawing->order, command, run->state.draws_meshes);
    }
    return MOTE_OK;
}

static MoteStatus draw_run(const Drawing *drawing, const MoteRun *run) {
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

static MoteStatus draw_runs(Drawing *drawing) {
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

static MoteStatus (*const PASSES[])(Drawing *drawing) = {allocate,     stage_particles, stage_ribbons, sum_marks,
                                                         put_in_order, bound_quads,     draw_runs};

MoteStatus mote_draw_passes_run(MoteRenderContext *render) {
    MoteDrawList *list = render->list;
    Drawing drawing = {.render = render,
                       .gpu = render->gpu,
                       .list = list,
                       .positions = list->pages.count,
                       .order_start = list->runs.count * COMMAND_WORDS};
    for (size_t i = 0; i < MOTE_COUNT(PASSES); i++) MOTE_TRY(PASSES[i](&drawing));
    return MOTE_OK;
}
