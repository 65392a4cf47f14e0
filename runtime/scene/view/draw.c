#include "runtime/scene/view/draw.h"

#include "runtime/gpu/particles/asset_buffer.h"
#include "runtime/gpu/render/depth_copy.h"
#include "runtime/scene/budget/usage.h"
#include "runtime/scene/paged/instance_data.h"
#include "runtime/scene/paged/stateless.h"
#include "runtime/scene/profile.h"
#include "runtime/scene/props.h"
#include "runtime/scene/update.h"
#include "runtime/scene/view/culling.h"
#include "runtime/scene/view/draw_batch.h"
#include "runtime/scene/view/lighting.h"

typedef MOTE_ARRAY(MoteEntry) Entries;

static float nearest_depth(const MoteCamera *camera, const MoteEffect *effect) {
    float nearest = INFINITY;
    for (MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        float depth = mote_depth_of(camera, &instance->node);
        if (!instance->hidden && depth < nearest) nearest = depth;
    }
    return nearest;
}

static int entry_order(const void *first, const void *second) {
    const MoteEntry *a = first;
    const MoteEntry *b = second;
    if (a->layer != b->layer) return a->layer < b->layer ? -1 : 1;
    /* A flare comes after all that may hide it. */
    bool a_flares = a->batch->gpu_batch.pipeline->renderer == MOTE_RENDERER_FLARE;
    if (a_flares != (b->batch->gpu_batch.pipeline->renderer == MOTE_RENDERER_FLARE)) return a_flares ? 1 : -1;
    if (a->depth != b->depth) return a->depth > b->depth ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

static bool has_stateless_particles(const MoteEffect *effect, const MoteEmitterBatch *batch) {
    for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        if (mote_stateless_has_particles(batch, instance)) return true;
    }
    return false;
}

static MoteStatus list_entries(MoteWorld *world, const MoteCamera *camera, Entries *entries) {
    MoteEntry entry = {0};
    bool is_near = false;
    MOTE_FOR_BATCHES(world, effect, batch) {
        if (batch == effect->batches) is_near = mote_effect_measure(world, effect, camera);
        mote_profile_forget(batch, MOTE_PROFILE_DRAW);
        bool stateless = batch->gpu_batch.pipeline->stateless;
        if (stateless ? !has_stateless_particles(effect, batch) : batch->gpu_batch.pool.used == 0) continue;
        if (world->rows_stale && !stateless) MOTE_TRY(mote_rows_refresh(world, effect, batch));
        if (!is_near || batch->muted) continue;
        if (entry.effect != effect && world->effects.count > 1) entry.depth = nearest_depth(camera, effect);
        entry = (MoteEntry){batch->definition->layer, entry.depth, entries->count, effect, batch};
        MOTE_TRY(MOTE_PUSH(*entries, entry));
    }
    world->rows_stale = false;
    if (entries->count > 1) qsort(entries->items, entries->count, sizeof(MoteEntry), entry_order);
    return MOTE_OK;
}

/* What any of the entries asks of a draw. */
typedef struct Needs {
    bool depth, light, casting;
} Needs;

static Needs needs_of(const Entries *entries) {
    Needs needs = {0};
    for (uint32_t i = 0; i < entries->count; i++) {
        const MotePipeline *pipeline = entries->items[i].batch->gpu_batch.pipeline;
        needs = (Needs){needs.depth || pipeline->is_soft, needs.light || pipeline->is_lit,
                        needs.casting || pipeline->casts};
    }
    return needs;
}

static MoteStatus cast_entries(MoteWorld *world, MoteRenderContext *render, const MoteCamera *light, void *user) {
    const Entries *entries = user;
    for (uint32_t i = 0; i < entries->count; i++) {
        if (entries->items[i].batch->gpu_batch.pipeline->casts)
            MOTE_TRY(mote_emitter_batch_draw(world, light, render, &entries->items[i]));
    }
    return MOTE_OK;
}

static MoteStatus draw_in_order(MoteWorld *world, const MoteCamera *camera, MoteRenderContext *render,
                                Entries *entries) {
    Needs needs = needs_of(entries);
    mote_asset_buffer_bind(&world->gpu);
    if (needs.light || needs.casting || mote_props_any(world))
        MOTE_TRY(mote_lights_begin(world, render,
                                   (MoteCasters){mote_props_cast, needs.casting ? cast_entries : NULL, entries}));
    MOTE_TRY(mote_props_draw(world, render));
    bool collides = mote_world_reads_depth(world);
    if (needs.depth || collides) MOTE_TRY(mote_render_copy_depth(render));
    for (uint32_t i = 0; i < entries->count; i++) {
        /* Opaque particles count for those after them, but not where particles would then collide with themselves. */
        if (entries->items[i].batch->gpu_batch.pipeline->is_soft && render->has_new_depth && !collides)
            MOTE_TRY(mote_render_copy_depth(render));
        mote_profile_begin(world, entries->items[i].batch, MOTE_PROFILE_DRAW);
        MoteStatus status = mote_emitter_batch_draw(world, camera, render, &entries->items[i]);
        mote_profile_end(world, entries->items[i].batch);
        MOTE_TRY(status);
    }
    return MOTE_OK;
}

static MoteStatus draw_entries(MoteWorld *world, const MoteCamera *camera, MoteSurface *surface, Entries *entries) {
    MoteRenderContext render = {.gpu = &world->gpu, .surface = surface, .view.splat_limit = world->options.splat_limit};
    mote_camera_view(*camera, surface->width, surface->height, &render.view);
    MoteStatus status = mote_render_begin(&render);
    if (status == MOTE_OK) status = draw_in_order(world, camera, &render, entries);
    mote_render_end(&render);
    return status;
}

static MoteStatus start_gamma_space_programs(MoteWorld *world) {
    MOTE_FOR_BATCHES(world, effect, batch) {
        MOTE_TRY(
            mote_pipeline_compile_drawing(&world->gpu, batch->gpu_batch.pipeline, world->options.splat_limit, true));
    }
    return MOTE_OK;
}

/* All at the first such draw, so that no later spawn or reload compiles any. */
static MoteStatus compile_for_gamma_space(MoteWorld *world) {
    MotePending pending = {0};
    mote_programs_defer(&world->gpu, &pending);
    MoteStatus status = start_gamma_space_programs(world);
    mote_programs_defer(&world->gpu, NULL);
    if (status == MOTE_OK) status = mote_pending_finish(&world->gpu, &pending);
    mote_pending_free(&world->gpu, &pending);
    world->gpu.draws_gamma_space = status == MOTE_OK;
    return status;
}

/* With a `host`, the surface is still to be described. A world with nothing to show does that only at its first such
 * draw, which finds a wrong call and starts the programs for a gamma-space target. */
static MoteStatus draw_listed(MoteWorld *world, const MoteCamera *camera, const MoteHostFramebuffer *host,
                              MoteSurface *surface, Entries *entries) {
    bool reads_depth = mote_world_reads_depth(world);
    if (!reads_depth && !needs_of(entries).depth) mote_depth_free(&world->gpu);
    bool has_work = entries->count || mote_props_any(world) || reads_depth;
    if (host && (has_work || !world->has_seen_host)) {
        MOTE_TRY(mote_surface_of_host(host, surface));
        world->has_seen_host = true;
    }
    if (surface->gamma_space && !world->gpu.draws_gamma_space) MOTE_TRY(compile_for_gamma_space(world));
    if (!has_work || surface->width == 0 || surface->height == 0) return MOTE_OK;
    return draw_entries(world, camera, surface, entries);
}

static MoteStatus draw(MoteWorld *world, const MoteCamera *camera, const MoteHostFramebuffer *host,
                       MoteSurface *surface) {
    world->gpu.dispatches = world->gpu.draws = 0;
    MOTE_TRY(mote_world_flush(world));
    mote_budgets_measure(world);
    Entries entries = {0};
    MoteStatus status = list_entries(world, camera, &entries);
    mote_timer_arm(&world->gpu, &world->draw_timer);
    if (status == MOTE_OK) status = draw_listed(world, camera, host, surface, &entries);
    mote_timer_stop(&world->gpu);
    MOTE_FREE(entries);
    world->draw_dispatches = world->gpu.dispatches;
    world->draws = world->gpu.draws;
    return status;
}

MoteStatus mote_world_draw(MoteWorld *world, const MoteCamera *camera, MoteSurface *surface) {
    return draw(world, camera, NULL, surface);
}

MoteStatus mote_world_draw_to_host(MoteWorld *world, const MoteCamera *camera, const MoteHostFramebuffer *host) {
    return draw(world, camera, host, &(MoteSurface){0});
}
