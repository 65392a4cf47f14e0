#include "runtime/gpu/render/draw_list.h"

#include "runtime/gpu/render/draw_passes.h"
#include "runtime/gpu/render/tiles.h"

/* In vec4s. A list stages up to 128 MiB, or 1 GiB where that keeps a sort whole.  */
enum { USUAL_VECTORS = 1 << 23, SORTED_VECTORS = 1 << 26 };

enum { USUAL_POSITIONS = 1 << 15, SORTED_POSITIONS = 1 << POSITION_BITS, MOST_SORT_GROUPS = 0xffff };

/* The control points take at most 64 MB, and so do their materials. llvmpipe ends a thread's loops after 65,535 passes,
 * and ribbon_links.comp takes one pass for each control point of a ribbon. */
enum { MOST_SPANS = 8192, RIBBON_MATERIAL_VECTORS = 1 << 22, SOFTWARE_RIBBON_SPANS = 960 };

/* The programs for lighting and for materials are slower for other pixels too. Those get runs of their own, up to this
 * many. */
enum { FEW_RUNS = 96 };

size_t mote_draw_list_room(const MoteDrawList *list) {
    return list->expected_vectors + MOTE_MIN(list->unexpected_vectors, (size_t)UNEXPECTED_VECTORS);
}

static bool blends_alike(const MotePipeline *a, const MotePipeline *b) {
    if ((a->blend == MOTE_BLEND_DISTORT) != (b->blend == MOTE_BLEND_DISTORT)) return false;
    if ((a->blend == MOTE_BLEND_CUTOUT) != (b->blend == MOTE_BLEND_CUTOUT) || a->has_factors != b->has_factors)
        return false;
    return a->ignores_depth == b->ignores_depth && a->source_factor == b->source_factor &&
           a->destination_factor == b->destination_factor;
}

/* Finds a texture among a run's, or adds it. False if there is no slot left. */
static bool take_slot(MoteRun *run, const MoteTexture *texture, uint32_t slots, uint32_t *slot) {
    for (*slot = 0; texture && *slot < run->texture_count; ++*slot) {
        if (run->textures[*slot] == texture) return true;
    }
    if (texture && *slot == slots) return false;
    if (texture) run->textures[run->texture_count++] = texture;
    return true;
}

/* Gives the open item's textures their slots in a run, and says which in the list's flags. A run that has too few slots
 * is left as it was. */
static bool take_slots(const MoteRenderContext *render, MoteRun *run) {
    static const uint32_t shifts[MATERIAL_TEXTURE_SLOTS] = {TEXTURE_SLOT_SHIFT, MASK_SLOT_SHIFT, EROSION_SLOT_SHIFT};
    MoteDrawList *list = render->list;
    const MotePipeline *pipeline = list->item.batch->pipeline;
    MoteTextureRole roles[] = {list->item.is_trails ? MOTE_TEXTURE_TRAIL : MOTE_TEXTURE_SPRITE, MOTE_TEXTURE_MASK,
                               MOTE_TEXTURE_EROSION};
    uint32_t slots = render->gpu->context.software ? SOFTWARE_TEXTURE_SLOTS : MOST_TEXTURE_SLOTS;
    if (!mote_gpu_has_compute(render->gpu)) slots = MOTE_MIN(slots, FRAGMENT_TEXTURE_SLOTS);
    if (run->state.has_pixel) slots = MATERIAL_TEXTURE_SLOTS;
    uint32_t taken = run->texture_count;
    list->flags = 0;
    for (uint32_t i = 0, slot = 0; i < (pipeline->material_vectors ? MATERIAL_TEXTURE_SLOTS : 1); i++) {
        if (!take_slot(run, pipeline->textures[roles[i]], slots, &slot)) {
            run->texture_count = taken;
            return false;
        }
        list->flags |= slot << shifts[i];
    }
    return true;
}

/* Lighting and materials each take a slower program. A run has the one with both only if one of its emitters does,
 * since no load has compiled it otherwise. */
static bool can_share_program(const MoteRenderContext *render, const MoteRunState *state, const MoteRunState *wanted) {
    if (state->is_lit == wanted->is_lit && state->has_material == wanted->has_material) return true;
    if (state->has_material != wanted->has_material && state->draws_meshes) return false;
    bool needs_both = (state->is_lit || wanted->is_lit) && (state->has_material || wanted->has_material);
    if (needs_both && !state->has_lit_material && !wanted->has_lit_material) return false;
    return state->is_tiled || !render->list->item.is_seen || render->list->runs.count >= FEW_RUNS;
}

/* `wanted` is what the item would have in a run of its own. */
static bool can_join(const MoteRenderContext *render, const MoteRunState *state, const MoteRunState *wanted) {
    if (state->draws_meshes != wanted->draws_meshes || state->splats != wanted->splats ||
        state->stopwatch != wanted->stopwatch)
        return false;
    bool has_own_program = state->has_own_quads || state->has_pixel;
    if (state->has_own_quads != wanted->has_own_quads || state->has_pixel != wanted->has_pixel ||
        (has_own_program && state->pipeline != wanted->pipeline) || !can_share_program(render, state, wanted))
        return false;
    if (state->draws_meshes && (state->pipeline->mesh != wanted->pipeline->mesh ||
                                state->pipeline->draws_backs_first != wanted->pipeline->draws_backs_first))
        return false;
    if (state->normal_map && wanted->normal_map && state->normal_map != wanted->normal_map) return false;
    return blends_alike(state->pipeline, wanted->pipeline);
}

static MoteRunState state_for(const MoteRenderContext *render, const MoteDrawItem *item) {
    const MotePipeline *pipeline = item->batch->pipeline;
    bool is_trails = item->is_trails;
    bool draws_meshes = pipeline->renderer == MOTE_RENDERER_MESH && !is_trails;
    bool has_material = pipeline->material_vectors > 0;
    bool is_lit = pipeline->is_lit && !render->view.is_shadow &&
                  (!pipeline->lights_particles || is_trails || pipeline->renderer != MOTE_RENDERER_SPRITE);
    bool has_own_quads = pipeline->is_specialised && !is_trails && !draws_meshes && !has_material &&
                         pipeline->renderer != MOTE_RENDERER_FLARE && !render->view.is_shadow;
    bool splats_sprites = item->splats && !is_trails && pipeline->splats;
    MoteSplatPasses later =
        splats_sprites ? mote_render_splat_passes(render, item->batch) : (MoteSplatPasses){.quads = true};
    return (MoteRunState){
        .pipeline = pipeline,
        .stopwatch = item->batch->stopwatch,
        .normal_map =
            is_trails && pipeline->blend != MOTE_BLEND_DISTORT ? NULL : pipeline->textures[MOTE_TEXTURE_NORMALS],
        .draws_meshes = draws_meshes,
        .splats = item->splats,
        .has_own_quads = has_own_quads,
        .is_direct = has_own_quads && pipeline->draws_directly,
        .is_tiled = !draws_meshes && !has_own_quads && !pipeline->has_factors && pipeline->blend != MOTE_BLEND_CUTOUT &&
                    mote_render_takes_tiles(render),
        .is_additive = pipeline->blend == MOTE_BLEND_ADD,
        .is_lit = is_lit,
        .has_material = has_material,
        .has_lit_material = has_material && is_lit,
        .has_pixel = mote_pipeline_has_pixel(pipeline),
        .is_plain = pipeline->draws_plainly && !render->view.is_shadow && render->view.fog_color[3] == 0,
        .is_default_mesh = draws_meshes && pipeline->is_default_mesh && !render->view.is_shadow,
        .is_soft = pipeline->is_soft,
        .has_drawn = later.quads,
        .has_narrow = splats_sprites,
        .has_wide = later.wide,
        .has_trail_splats = item->splats && is_trails && pipeline->splats_trails,
    };
}

/* Puts the open item in the last run, or in a new one. */
static MoteStatus join_run(MoteRenderContext *render) {
    MoteDrawList *list = render->list;
    MoteRunState wanted = state_for(render, &list->item);
    bool has_runs = list->runs.count > 0;
    MoteRun *run = has_runs ? &list->runs.items[list->runs.count - 1] : NULL;
    if (!has_runs || !can_join(render, &run->state, &wanted) || !take_slots(render, run)) {
        MOTE_TRY(MOTE_PUSH(list->runs, ((MoteRun){.first = wanted.is_direct ? list->direct_pages : list->pages.count,
                                                  .state = wanted})));
        run = &list->runs.items[list->runs.count - 1];
        take_slots(render, run);
    }
    if (wanted.normal_map) run->state.normal_map = wanted.normal_map;
    run->state.is_additive &= wanted.is_additive;
    run->state.is_plain &= wanted.is_plain;
    run->state.is_default_mesh &= wanted.is_default_mesh;
    run->state.is_lit |= wanted.is_lit;
    run->state.has_material |= wanted.has_material;
    run->state.has_lit_material |= wanted.has_lit_material;
    run->state.is_soft |= wanted.is_soft;
    run->state.has_drawn |= wanted.has_drawn;
    run->state.has_narrow |= wanted.has_narrow;
    run->state.has_wide |= wanted.has_wide;
    run->state.has_trail_splats |= wanted.has_trail_splats;

    bool splats = wanted.has_narrow || wanted.has_trail_splats;
    list->flags |= (splats ? STAGE_SPLATS : 0) | list->item.piece << POSITION_BITS;
    list->page.sort_group = wanted.pipeline->sorts && !render->view.is_shadow ? ++list->sort_groups : 0;
    list->has_flares |= list->kernel == MOTE_KERNEL_STAGE_FLARES;
    return MOTE_OK;
}

static bool has_room_for(const MoteDrawList *list, size_t pages, bool is_expected) {
    size_t vectors = is_expected || list->unexpected_vectors < UNEXPECTED_VECTORS ? pages * list->page_vectors : 0;
    return list->pages.count + pages <= list->most_positions &&
           mote_draw_list_room(list) + vectors <= list->most_vectors;
}

MoteStatus mote_draw_list_open(MoteRenderContext *render, MoteDrawItem item) {
    MoteDrawList *list = render->list;
    const MotePipeline *pipeline = item.batch->pipeline;
    list->item = item;
    list->kernel =
        item.is_trails ? MOTE_KERNEL_STAGE_TRAILS : mote_pipeline_stage_kernel(pipeline, render->view.is_shadow);
    if (pipeline->material_vectors) list->kernel = mote_kernel_for_materials(list->kernel, true);
    list->page.quads = item.is_trails ? pipeline->trail_points - 1 : 1;
    list->page.vectors = mote_pipeline_staged_vectors(pipeline, item.is_trails);
    list->page_vectors = PAGE_SLOTS * list->page.vectors;
    list->most_positions = pipeline->sorts ? SORTED_POSITIONS : USUAL_POSITIONS;
    if (!mote_gpu_has_compute(render->gpu)) {
        /* Each slot has a texel of the marks. */
        uint64_t marked = render->gpu->context.block_bytes / (PAGE_SLOTS * sizeof(vec4));
        list->most_positions = (uint32_t)MOTE_MIN(list->most_positions, marked);
    }
    list->most_vectors =
        MOTE_MIN(pipeline->sorts ? SORTED_VECTORS : USUAL_VECTORS, render->gpu->context.block_bytes / sizeof(vec4));

    /* A flare is staged against the depth of all that comes before it. */
    bool starts_flares = list->kernel == MOTE_KERNEL_STAGE_FLARES && !list->has_flares;
    bool would_split_sort =
        pipeline->sorts && (list->sort_groups == MOST_SORT_GROUPS || !has_room_for(list, item.pages, true));
    if (starts_flares || would_split_sort) MOTE_TRY(mote_draw_list_flush(render));
    return join_run(render);
}

static MoteStatus start_again(MoteRenderContext *render) {
    MOTE_TRY(mote_draw_list_flush(render));
    return join_run(render);
}

/* Particles that were not expected in view claim their room with atomics. */
static bool can_claim_room(const MoteRenderContext *render) { return mote_gpu_has_compute(render->gpu); }

static uint32_t room_address(const MoteDrawList *list, bool is_expected) {
    return is_expected ? (uint32_t)list->expected_vectors : NO_ROOM;
}

static MoteStatus take_position(MoteDrawList *list, uint32_t slots, bool is_expected) {
    *(is_expected ? &list->expected_vectors : &list->unexpected_vectors) += (size_t)list->page.vectors * slots;
    list->page.slots = slots;
    list->sorted_pages += list->page.sort_group != 0;
    list->runs.items[list->runs.count - 1].end = list->pages.count + 1;
    return MOTE_PUSH(list->pages, list->page);
}

static MoteStatus add_direct(MoteDrawList *list, uint32_t page, uint32_t row) {
    MotePageJob job = {page, row, list->direct_pages++};
    list->runs.items[list->runs.count - 1].end = list->direct_pages;
    return mote_jobs_add_page(&list->direct, list->item.batch, MOTE_KERNEL_SLAB_QUADS, job);
}

MoteStatus mote_draw_list_add(MoteRenderContext *render, uint32_t page, uint32_t row, uint32_t slots,
                              bool is_expected) {
    MoteDrawList *list = render->list;
    if (list->runs.items[list->runs.count - 1].state.is_direct) return add_direct(list, page, row);
    is_expected |= !can_claim_room(render);
    if (!has_room_for(list, 1, is_expected)) MOTE_TRY(start_again(render));
    MotePageJob job = {page, row, list->pages.count | list->flags, room_address(list, is_expected)};
    MOTE_TRY(mote_jobs_add_page(&list->staging, list->item.batch, list->kernel, job));
    return take_position(list, slots, is_expected);
}

static MoteStatus add_span(MoteDrawList *list, MoteRibbonSpan span, uint32_t page, uint32_t row, bool is_expected) {
    span.position = list->pages.count | list->flags;
    span.detail = room_address(list, is_expected);
    span.materials = (uint32_t)list->ribbon_material_vectors;
    list->ribbon_material_vectors += (size_t)PAGE_SLOTS * list->item.batch->pipeline->material_vectors;
    MotePageJob job = {page, row, list->spans.count, 0};
    MOTE_TRY(mote_jobs_add_page(&list->ribbon_points, list->item.batch, list->kernel, job));
    MOTE_TRY(MOTE_PUSH(list->spans, span));
    return take_position(list, PAGE_SLOTS, is_expected);
}

/* A ribbon that is too long for one list is cut. */
MoteStatus mote_draw_list_add_ribbon(MoteRenderContext *render, const uint32_t *pages, uint32_t count, uint32_t row,
                                     const MoteRibbonHead *head, bool is_expected) {
    MoteDrawList *list = render->list;
    is_expected |= !can_claim_room(render);
    uint32_t most = (uint32_t)(list->most_vectors / list->page_vectors);
    if (render->gpu->context.software) most = MOTE_MIN(most, (uint32_t)SOFTWARE_RIBBON_SPANS);
    for (uint32_t first = 0, total = count + (head != NULL); first < total; first += most) {
        uint32_t spans = MOTE_MIN(total - first, most);
        size_t materials = (size_t)spans * PAGE_SLOTS * list->item.batch->pipeline->material_vectors;
        if (!has_room_for(list, spans, is_expected) || list->spans.count + spans > MOST_SPANS ||
            list->ribbon_material_vectors + materials > RIBBON_MATERIAL_VECTORS)
            MOTE_TRY(start_again(render));
        for (uint32_t i = first; i < first + spans; i++) {
            bool is_head = head && i == count;
            MoteRibbonSpan span = {.count = i == first ? spans : 0};
            if (is_head) span = (MoteRibbonSpan){span.count, true, head->ribbon_strip, head->arc_length};
            MOTE_TRY(add_span(list, span, is_head ? head->page : pages[i], row, is_expected));
        }
    }
    return MOTE_OK;
}

MoteStatus mote_draw_list_flush(MoteRenderContext *render) {
    MoteStatus status =
        render->list->pages.count || render->list->direct_pages ? mote_draw_passes_run(render) : MOTE_OK;
    mote_draw_list_empty(render->list);
    mote_render_resume(render);
    return status;
}

void mote_draw_list_empty(MoteDrawList *list) {
    mote_jobs_empty(&list->staging);
    mote_jobs_empty(&list->ribbon_points);
    mote_jobs_empty(&list->direct);
    list->pages.count = list->runs.count = list->spans.count = list->sort_groups = list->sorted_pages =
        list->direct_pages = 0;
    list->expected_vectors = list->unexpected_vectors = list->ribbon_material_vectors = 0;
    list->has_flares = false;
}

void mote_draw_list_free(MoteDrawList *list) {
    mote_jobs_free(&list->staging);
    mote_jobs_free(&list->ribbon_points);
    mote_jobs_free(&list->direct);
    MOTE_FREE(list->pages);
    MOTE_FREE(list->runs);
    MOTE_FREE(list->sent_runs);
    MOTE_FREE(list->placed_pages);
    MOTE_FREE(list->spans);
}
