/* Puts a draw list in order with compute shaders: see shaders/layout/draw_list.glsl. */
#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/asset_buffer.h"
#include "runtime/gpu/particles/shared.h"
#include "runtime/gpu/render/order/drawing.h"
#include "runtime/gpu/render/order/radix_sort.h"
#include "runtime/gpu/render/tiles.h"

/* In words, after the commands. */
static uint32_t order_start(const MoteDrawing *drawing) { return drawing->list->runs.count * COMMAND_WORDS; }

/* No quad is staged in less than a sprite's room. */
static uint32_t most_quads(const MoteDrawing *drawing) {
    return (uint32_t)(drawing->staged->bytes / sizeof(vec4) / SPRITE_VECTORS);
}

/* It has no order if nothing can be left for the rasterizer. */
static MoteStatus allocate(MoteDrawing *drawing) {
    MoteGpu *gpu = drawing->gpu;
    const MoteDrawList *list = drawing->list;
    size_t mark_words = ITEM_WORD((size_t)drawing->positions, (size_t)drawing->positions, 0);
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_MARKS, mark_words * sizeof(uint32_t), &drawing->marks));
    bool has_order = false;
    for (uint32_t i = 0; i < list->runs.count; i++) has_order |= list->runs.items[i].state.has_drawn;
    size_t order_words = (size_t)order_start(drawing) + most_quads(drawing);
    if (has_order)
        MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_ORDER, order_words * sizeof(uint32_t), &drawing->order));
    /* What an earlier list has drawn from these buffers must have been read by now. */
    mote_gpu_barrier();
    mote_buffer_zero(drawing->marks, 0, BLOCK_WORD((size_t)drawing->positions) * sizeof(uint32_t));
    return MOTE_OK;
}

static MoteStatus stage_ribbons(MoteDrawing *drawing, MoteKernel kernel) {
    uint32_t spans = drawing->list->spans.count;
    MOTE_TRY(mote_kernel_run(drawing->gpu, MOTE_KERNEL_RIBBON_LINKS, (MoteWork){0}, spans * GROUP_THREADS));
    mote_gpu_barrier();
    return mote_kernel_run(drawing->gpu, kernel, (MoteWork){spans, 0, drawing->positions}, spans * PAGE_SLOTS);
}

static MoteStatus place(const MoteDrawing *drawing, uint32_t runs) {
    uint32_t threads = drawing->positions * mote_kernel_page_threads(drawing->gpu, MOTE_KERNEL_PLACE, NULL);
    MoteWork work = {runs, order_start(drawing), drawing->positions};
    MOTE_TRY(mote_kernel_run(drawing->gpu, MOTE_KERNEL_PLACE, work, MOTE_MAX(threads, runs)));
    mote_gpu_barrier();
    return MOTE_OK;
}

static MoteStatus place_and_sort(MoteDrawing *drawing) {
    MoteDrawList *list = drawing->list;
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

static MoteStatus bound_quads(MoteDrawing *drawing) {
    const MoteDrawList *list = drawing->list;
    bool has_tiles = false;
    for (uint32_t i = 0; i < list->runs.count; i++)
        has_tiles |= list->runs.items[i].state.is_tiled && list->runs.items[i].state.has_drawn;
    if (!has_tiles) return MOTE_OK;
    MoteWork work = {(list->runs.count - 1) * COMMAND_WORDS, order_start(drawing)};
    mote_buffer_bind(drawing->staged, BINDING_STAGED);
    return mote_tiles_bound(drawing->render, most_quads(drawing), work);
}

static MoteStatus put_in_order(MoteDrawing *drawing) {
    const MoteDrawList *list = drawing->list;
    mote_gpu_barrier();
    MOTE_TRY(mote_stream_bind(drawing->gpu, list->pages.items, list->pages.count * sizeof(MoteDrawnPage),
                              BINDING_DRAWN_PAGES));
    if (!drawing->order) return MOTE_OK;
    MOTE_TRY(mote_kernel_run(drawing->gpu, MOTE_KERNEL_SUM_MARKS, (MoteWork){.z = drawing->positions}, GROUP_THREADS));
    mote_gpu_barrier();
    MOTE_TRY(place_and_sort(drawing));
    return bound_quads(drawing);
}

static MoteWork work_of(const MoteDrawing *drawing, const MoteRun *run) {
    return (MoteWork){(uint32_t)(run - drawing->list->runs.items) * COMMAND_WORDS, order_start(drawing)};
}

static MoteStatus draw(const MoteDrawing *drawing, const MoteRun *run) {
    if (run->state.is_tiled) {
        mote_tiles_blend(drawing->render);
    } else {
        mote_render_draw_indirect(drawing->render, drawing->order, work_of(drawing, run).x, run->state.draws_meshes);
    }
    return MOTE_OK;
}

const MoteDrawOrdering mote_compute_ordering = {allocate, stage_ribbons, put_in_order, work_of, draw};
