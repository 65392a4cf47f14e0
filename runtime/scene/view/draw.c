#include "runtime/scene/view/draw.h"

#include "runtime/gpu/particles/asset_buffer.h"
#include "runtime/gpu/render/depth_copy.h"
#include "runtime/gpu/render/reduced.h"
#include "runtime/scene/budget/usage.h"
#include "runtime/scene/view/draw_entries.h"
#include "runtime/scene/paged/stateless.h"
#include "runtime/scene/props.h"
#include "runtime/scene/update.h"
#include "runtime/scene/view/lighting.h"

static MoteStatus cast_entries(MoteWorld *world, MoteRenderContext *render) {
    MoteFrustum frustum = mote_frustum_of(&render->view, render->surface->width, render->surface->height);
    MOTE_TRY(mote_draw_order_make(world, world->shadow_order, &frustum, true));
    return mote_entries_draw(world, render, world->shadow_order, 0, world->shadow_order->entries.count);
}

static MoteStatus draw_shadows(MoteWorld *world, MoteRenderContext *render) {
    const MoteDrawOrder *order = world->draw_order;
    bool casts = order->has_casters || order->has_sleeping_casters;
    if (!order->has_lit && !casts && !mote_props_any(world)) return MOTE_OK;
    return mote_lights_begin(world, render, (MoteCasters){mote_props_cast, casts ? cast_entries : NULL});
}

/* Opaque particles count for the soft ones after them, but not for the depth collider, or they would meet themselves.
 */
static MoteStatus copy_depth(MoteWorld *world, MoteRenderContext *render) {
    if (world->draw_order->has_soft || mote_world_reads_depth(world)) MOTE_TRY(mote_render_copy_depth(render));
    render->keeps_depth_copy = mote_world_reads_depth(world);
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

static MoteStatus (*const PASSES[])(MoteWorld *world, MoteRenderContext *render) = {draw_shadows, mote_props_draw,
                                                                                    copy_depth, draw_particles};

static MoteStatus run_passes(MoteWorld *world, MoteRenderContext *render) {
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

static MoteStatus draw_surface(MoteWorld *world, const MoteCamera *camera, MoteSurface *surface, float resolution) {
    MoteRenderContext render = {.gpu = &world->gpu,
                                .surface = surface,
                                .list = &world->draw_list,
                                .resolution = resolution,
                                .view.splat_limit = world->options.splat_limit};
    mote_camera_view(*camera, MOTE_MAX(surface->width, 1), MOTE_MAX(surface->height, 1), &render.view);
    world->last_view = render.view;
    MoteFrustum frustum = mote_frustum_of(&render.view, surface->width, surface->height);
    const MoteDrawOrder *order = world->draw_order;
    MOTE_TRY(mote_draw_order_make(world, world->draw_order, &frustum, false));

    bool reads_depth = mote_world_reads_depth(world);
    if (!reads_depth && !order->has_soft) mote_depth_free(&world->gpu, &world->gpu.depth_copy);
    bool has_work = order->entries.count || mote_props_any(world) || reads_depth;
    return has_work && surface->width > 0 && surface->height > 0 ? run_passes(world, &render) : MOTE_OK;
}

/* With a `host`, the surface is still to be described. A world with nothing to draw does that only at its first such
 * draw, which finds a wrong call. After that it takes the size to be as it was. */
static MoteStatus draw(MoteWorld *world, const MoteCamera *camera, const MoteHostFramebuffer *host,
                       MoteSurface *surface, float resolution) {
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
    mote_timer_arm(&world->gpu, &world->draw_timer);
    MoteStatus status = draw_surface(world, camera, surface, resolution);
    mote_timer_stop(&world->gpu);
    world->draw_dispatches = world->gpu.dispatches;
    world->draws = world->gpu.draws;
    return status;
}

MoteStatus mote_world_draw(MoteWorld *world, const MoteCamera *camera, MoteSurface *surface, float resolution) {
    return draw(world, camera, NULL, surface, resolution);
}

MoteStatus mote_world_draw_to_host(MoteWorld *world, const MoteCamera *camera, const MoteHostFramebuffer *host,
                                   float resolution) {
    return draw(world, camera, host, &(MoteSurface){.width = world->host_size[0], .height = world->host_size[1]},
                resolution);
}
