/* Puts a draw list in order with fragment passes. The CPU gives every slot that may be in use its places, so it knows
 * what each run draws, and the vertex shader drops those that do not show. */
#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/gl/raster.h"
#include "runtime/gpu/particles/asset_buffer.h"
#include "runtime/gpu/particles/fragment/dispatch.h"
#include "runtime/gpu/particles/fragment/merge_sort.h"
#include "runtime/gpu/particles/shared.h"
#include "runtime/gpu/render/order/drawing.h"

static const struct PlacedPage *placed_at(const MoteDrawing *drawing, uint32_t position) {
    return &drawing->list->placed_pages.items[position];
}

static MoteStatus place_pages(MoteDrawList *list) {
    MOTE_TRY(MOTE_RESERVE(list->placed_pages, list->pages.count + 1));
    struct PlacedPage *placed = list->placed_pages.items;
    const MoteDrawnPage *pages = list->pages.items;
    placed[0] = (struct PlacedPage){0};
    for (uint32_t i = 0, group_start = 0; i < list->pages.count; i++) {
        placed[i].slots = pages[i].slots;
        placed[i].quads = pages[i].quads;
        placed[i + 1] =
            (struct PlacedPage){.start = placed[i].start + pages[i].slots * pages[i].quads,
                                .first_pair = placed[i].first_pair + (pages[i].sort_group ? pages[i].slots : 0)};
        if (i + 1 < list->pages.count && pages[i + 1].sort_group == pages[i].sort_group) continue;
        for (uint32_t member = group_start; member <= i && pages[i].sort_group; member++) {
            placed[member].group_first = placed[group_start].first_pair;
            placed[member].group_end = placed[i + 1].first_pair;
        }
        group_start = i + 1;
    }
    return MOTE_OK;
}

static MoteStatus allocate(MoteDrawing *drawing) {
    MOTE_TRY(place_pages(drawing->list));
    size_t mark_bytes = (size_t)drawing->positions * PAGE_SLOTS * sizeof(vec4);
    size_t order_bytes = (placed_at(drawing, drawing->positions)->start + 1) * sizeof(vec4);
    MOTE_TRY(mote_shared_scratch(drawing->gpu, MOTE_SCRATCH_MARKS, mark_bytes, &drawing->marks));
    MOTE_TRY(mote_shared_scratch(drawing->gpu, MOTE_SCRATCH_ORDER, order_bytes, &drawing->order));
    mote_buffer_zero(drawing->marks, 0, mark_bytes);
    return MOTE_OK;
}

/* See shaders/backends/fragment/passes/link_ribbons.frag. The links take turns in the buffers of the sort. */
static MoteStatus link_ribbons(const MoteDrawing *drawing) {
    const MoteDrawList *list = drawing->list;
    uint32_t longest = 0;
    for (uint32_t i = 0; i < list->spans.count; i++)
        longest = MOTE_MAX(longest, list->spans.items[i].count * PAGE_SLOTS);
    uint32_t texels = 2 * list->spans.count * PAGE_SLOTS;
    MotePassDraw draw = {MOTE_PASS_LINK_RIBBONS, .work = {list->spans.count}};
    for (uint32_t pass = 0, reach = 1; reach < longest * LINKS_IN_A_PASS; pass++, reach *= LINKS_IN_A_PASS) {
        MoteScratchName name = pass % 2 ? MOTE_SCRATCH_SORTED_PAIRS : MOTE_SCRATCH_SORT_PAIRS;
        MOTE_TRY(mote_shared_scratch(drawing->gpu, name, texels * sizeof(vec4), &draw.target));
        draw.work.y = pass > 0;
        MOTE_TRY(mote_pass_fill(drawing->gpu, draw, 0, texels));
        mote_buffer_bind(draw.target, BINDING_PAIRS);
    }
    return MOTE_OK;
}

static uint32_t vectors_of_span(const MoteDrawList *list, uint32_t span) {
    return list->pages.items[list->spans.items[span].position % (1U << POSITION_BITS)].vectors;
}

/* The threads of one dispatch must all stage as much. */
static MoteStatus stage_ribbons(MoteDrawing *drawing, MoteKernel kernel) {
    const MoteDrawList *list = drawing->list;
    MOTE_TRY(link_ribbons(drawing));
    for (uint32_t first = 0, end = 1; first < list->spans.count; first = end++) {
        uint32_t vectors = vectors_of_span(list, first);
        while (end < list->spans.count && vectors_of_span(list, end) == vectors) end++;
        MOTE_TRY(mote_kernel_use(drawing->gpu, kernel, (MoteWork){list->spans.count, first}));
        MOTE_TRY(mote_kernel_dispatch(drawing->gpu, (MoteLaunch){(end - first) * PAGE_SLOTS, {(uint16_t)vectors}}));
    }
    return MOTE_OK;
}

static MoteStatus sort_pairs(const MoteDrawing *drawing) {
    MoteMergeSort sort = {placed_at(drawing, drawing->positions)->first_pair};
    if (sort.pairs == 0) return MOTE_OK;
    for (uint32_t i = 0; i < drawing->positions; i++)
        sort.longest = MOTE_MAX(sort.longest, placed_at(drawing, i)->group_end - placed_at(drawing, i)->group_first);
    sort.wanted = sort.longest;
    MotePassDraw draw = {MOTE_PASS_PLACE, .work = {true}};
    MOTE_TRY(mote_merge_sort_begin(drawing->gpu, sort.pairs, &draw.target));
    MOTE_TRY(mote_pass_draw_spans(drawing->gpu, draw, drawing->positions));
    return mote_merge_sort_run(drawing->gpu, sort, NULL);
}

static MoteStatus put_in_order(MoteDrawing *drawing) {
    MOTE_TRY(mote_stream_bind(drawing->gpu, placed_at(drawing, 0), drawing->positions * sizeof(struct PlacedPage),
                              BINDING_DRAWN_PAGES));
    MOTE_TRY(sort_pairs(drawing));
    MOTE_TRY(mote_pass_draw_spans(drawing->gpu, (MotePassDraw){MOTE_PASS_PLACE, drawing->order}, drawing->positions));
    mote_buffer_bind(drawing->order, BINDING_ORDER);
    return MOTE_OK;
}

static uint32_t places_of(const MoteDrawing *drawing, const MoteRun *run) {
    return placed_at(drawing, run->end)->start - placed_at(drawing, run->first)->start;
}

/* See shaders/backends/fragment/order.glsl. */
static MoteWork work_of(const MoteDrawing *drawing, const MoteRun *run) {
    return (MoteWork){placed_at(drawing, run->first)->start,
                      places_of(drawing, run) << 1 | run->state.pipeline->draws_backs_first};
}

static void draw_once(const MoteDrawing *drawing, const MoteRun *run) {
    const MotePipeline *pipeline = run->state.pipeline;
    uint32_t places = places_of(drawing, run);
    if (run->state.draws_meshes) {
        mote_render_draw_instances(drawing->render, GL_TRIANGLES,
                                   3 * mote_asset_buffer_triangles(drawing->gpu, pipeline->mesh),
                                   places << pipeline->draws_backs_first);
    } else {
        mote_render_draw_quads(drawing->render, places);
    }
}

static MoteStatus draw(const MoteDrawing *drawing, const MoteRun *run) {
    draw_once(drawing, run);
    if (!run->state.pipeline->pixel_can_fault || drawing->render->view.is_shadow) return MOTE_OK;
    MOTE_TRY(mote_pixel_faults_begin(drawing->gpu));
    mote_raster_set_zero_to_one(drawing->render->view.least_z == 0);
    draw_once(drawing, run);
    MOTE_TRY(mote_pixel_faults_end(drawing->gpu));
    mote_render_resume(drawing->render);
    return MOTE_OK;
}

const MoteDrawOrdering mote_fragment_ordering = {allocate, stage_ribbons, put_in_order, work_of, draw};
