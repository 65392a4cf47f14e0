#include "runtime/scene/view/draw.h"

#include "runtime/gpu/particles/asset_buffer.h"
#include "runtime/gpu/render/depth_copy.h"
#include "runtime/gpu/render/reduced.h"
#include "runtime/scene/budget/usage.h"
#include "runtime/scene/view/draw_entries.h"
#include "runtime/scene/paged/stateless.h"
#include "runtime/scene/props.h"
#include "runtime/scene/update.h"
#include "runtime/scene/view/host_renderer.h"
#include "runtime/scene/view/lighting.h"

static bool draws_props(const MoteWorld *world) {
    return mote_props_any(world) && mote_selects_props(&world->draw_order->selection);
}

static MoteStatus cast_entries(MoteWorld *world, MoteRenderContext *render) {
    MoteFrustum frustum = mote_frustum_of(&render->view, render->surface->width, render->surface->height);
    world->shadow_order->selection = mote_select_all_layers(world->draw_order->selection.groups);
    MOTE_TRY(mote_draw_order_make(world, world->shadow_order, &frustum, true));
    return mote_entries_draw(world, render, world->shadow_order, 0, world->shadow_order->entries.count);
}

/* Only the groups that are drawn cast shadows, since another may be in a space of its own. */
static MoteStatus draw_shadows(MoteWorld *world, MoteRenderContext *render) {
    const MoteDrawOrder *order = world->draw_order;
    bool casts = order->has_casters || order->has_other_casters;
    if (!order->has_lit && !casts && !draws_props(world)) return MOTE_OK;
    bool props_cast = mote_selects_group(&order->selection, MOTE_WORLD_GROUP);
    return mote_lights_begin(world, render,
                             (MoteCasters){props_cast ? mote_props_cast : NULL, casts ? cast_entries : NULL});
}

static MoteStatus draw_props(MoteWorld *world, MoteRenderContext *render) {
    return draws_props(world) ? mote_props_draw(world, render) : MOTE_OK;
}

/* Opaque particles count for the soft ones after them, but not for the depth collider, or they would meet themselves.
 * The copy for soft ones waits until one of them is drawn. */
static MoteStatus copy_depth(MoteWorld *world, MoteRenderContext *render) {
    render->has_new_depth = world->draw_order->has_soft;
    if (render->keeps_depth_copy || !mote_world_reads_depth(world)) return MOTE_OK;
    MOTE_TRY(mote_render_copy_depth(render));
    render->keeps_depth_copy = true;
    return MOTE_OK;
}

/* Only what is laid over the surface by its alpha can be drawn apart from it. */
static bool can_reduce(const MoteEntry *entry) {
    const MotePipeline *pipeline = entry->batch->gpu_batch.pipeline;
    return pipeline->blend != MOTE_BLEND_CUTOUT && pipeline->blend != MOTE_BLEND_DISTORT && !pipeline->has_factors &&
           pipeline->renderer != MOTE_RENDERER_FLARE && pipeline->renderer != MOTE_RENDERER_DECAL;
}

static MoteStatus draw_particles(MoteWorld *world, MoteRenderContext *render) {
    const MoteDrawOrder *order = world->draw_order;
    const MoteEntry *entries = order->entries.items;
    if (render->resolution == 1) return mote_entries_draw(world, render, order, 0, order->entries.count);
    for (uint32_t first = 0, end = 0; first < order->entries.count; first = end) {
        while (end < order->entries.count && can_reduce(&entries[end]) == can_reduce(&entries[first])) end++;
        if (can_reduce(&entries[first])) MOTE_TRY(mote_render_reduce(render));
        MOTE_TRY(mote_entries_draw(world, render, order, first, end - first));
        MOTE_TRY(mote_render_enlarge(render));
    }
    return MOTE_OK;
}

static MoteStatus (*const PASSES[])(MoteWorld *world, MoteRenderContext *render) = {draw_shadows, draw_props,
                                                                                    copy_depth, draw_particles};

static MoteStatus run_passes(MoteWorld *world, MoteRenderContext *render) {
    MOTE_TRY(mote_order_copy_host_textures(world, world->draw_order));
    if (world->draw_order->selection.groups != (uint64_t)1 << MOTE_UI_GROUP)
        mote_fog_describe(&world->fog, render->surface, &render->view);
    MoteStatus status = mote_render_begin(render);
    mote_asset_buffer_bind(&world->gpu);
    for (size_t i = 0; i < MOTE_COUNT(PASSES) && status == MOTE_OK; i++) status = PASSES[i](world, render);
    mote_draw_list_empty(&world->draw_list);
    mote_render_end(render);
    return status;
}

static bool has_stateless_particles(const MoteWorld *world) {
    MOTE_FOR_BATCHES(world, effect, batch) {
        for (const MoteInstance *instance = effect->oldest; instance && batch->gpu_batch.pipeline->stateless;
             instance = instance->newer) {
            if (mote_stateless_has_particles(batch, instance)) return true;
        }
    }
    return false;
}

static bool has_any_work(const MoteWorld *world) {
    if (mote_pools_have_pages(&world->gpu) || mote_props_any(world) || mote_world_reads_depth(world)) return true;
    return world->effects_that.are_stateless && has_stateless_particles(world);
}

/* A world has two copies of depth, and the depth collider reads the first. That belongs to the draw of the props, or
 * else of the lowest group that has such a collider. Of several draws of that group, it is the one with layer 0. */
static bool takes_first_depth_copy(const MoteFrameDraws *frame, const MoteSelection *selection, uint64_t readers) {
    if (!readers) return mote_selects_props(selection);
    uint64_t lowest = readers & (~readers + 1);
    return (selection->groups & lowest) && (mote_selects_layer(selection, 0) || !frame->has_collider_depth);
}

/* A draw of a part of the world cannot tell what the rest of the frame will need. */
static void trim_depth_copies(MoteWorld *world, bool uses_depth) {
    MoteFrameDraws *frame = &world->frame_draws;
    const MoteSelection *selection = &world->draw_order->selection;
    bool is_whole = selection->groups == UINT64_MAX && mote_selects_all_layers(selection);
    frame->uses_depth |= uses_depth;
    if (!frame->uses_depth && (is_whole || !frame->last_used_depth))
        mote_depth_free(&world->gpu, &world->gpu.depth_copy);
}

static MoteStatus draw_surface(MoteWorld *world, const MoteCamera *camera, MoteSurface *surface,
                               const MoteDrawOptions *options) {
    MoteRenderContext render = {.gpu = &world->gpu,
                                .surface = surface,
                                .list = &world->draw_list,
                                .resolution = options->resolution,
                                .view.splat_limit = world->options.splat_limit};
    mote_camera_view(*camera, MOTE_MAX(surface->width, 1), MOTE_MAX(surface->height, 1), &render.view);
    MoteFrameDraws *frame = &world->frame_draws;
    if (!frame->has_props_view) world->last_view = render.view;
    frame->has_props_view |= mote_selects_props(&options->selection);
    MoteFrustum frustum = mote_frustum_of(&render.view, surface->width, surface->height);
    MoteDrawOrder *order = world->draw_order;
    order->selection = options->selection;
    MOTE_TRY(mote_draw_order_make(world, order, &frustum, false));

    uint64_t readers = mote_groups_that_read_depth(world);
    bool takes_first = takes_first_depth_copy(frame, &options->selection, readers);
    render.keeps_depth_copy = !takes_first;
    frame->has_collider_depth |= readers && takes_first;
    trim_depth_copies(world, readers || order->has_soft);
    if (!readers) mote_depth_forget_view(world->gpu.depth_copy);
    bool has_work = order->entries.count || draws_props(world) || (readers && takes_first);
    return has_work && surface->width > 0 && surface->height > 0 ? run_passes(world, &render) : MOTE_OK;
}

/* With a `host`, the surface is still to be described. A world with nothing to draw does that only at its first such
 * draw, which finds a wrong call. After that it takes the size to be as it was. */
static MoteStatus draw(MoteWorld *world, const MoteCamera *camera, const MoteHostFramebuffer *host,
                       MoteSurface *surface, const MoteDrawOptions *options) {
    world->gpu.dispatches = world->gpu.draws = 0;
    mote_stopwatch_begin_round(&world->shared.round, MOTE_DRAWING);
    MOTE_TRY(mote_world_flush(world));
    mote_budgets_measure(world);
    if (world->rows_stale) mote_rows_empty(&world->shared.rows);
    world->rows_stale = false;
    if (host && (has_any_work(world) || !world->has_seen_host)) {
        MOTE_TRY(mote_surface_of_host(host, surface));
        world->has_seen_host = true;
        world->host_size[0] = surface->width;
        world->host_size[1] = surface->height;
    }
    MoteFrameDraw *record = NULL;
    MOTE_TRY(mote_frame_draws_add(&world->frame_draws, world->updates, options->selection, &record));
    mote_timer_arm(&world->gpu, &record->timer);
    MoteStatus status = draw_surface(world, camera, surface, options);
    mote_timer_stop(&world->gpu);
    record->dispatches = world->gpu.dispatches;
    record->draws = world->gpu.draws;
    return status;
}

MoteStatus mote_world_draw(MoteWorld *world, const MoteCamera *camera, MoteSurface *surface,
                           const MoteDrawOptions *options) {
    return draw(world, camera, NULL, surface, options);
}

MoteStatus mote_world_draw_to_host(MoteWorld *world, const MoteCamera *camera, const MoteHostFramebuffer *host,
                                   const MoteDrawOptions *options) {
    return draw(world, camera, host, &(MoteSurface){.width = world->host_size[0], .height = world->host_size[1]},
                options);
}
