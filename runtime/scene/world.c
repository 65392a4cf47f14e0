#include "runtime/scene/world.h"

#include "runtime/gpu/particles/asset_buffer.h"
#include "runtime/gpu/render/depth_copy.h"
#include "runtime/gpu/render/hazes.h"
#include "runtime/gpu/render/reduced.h"
#include "runtime/scene/budget/budget.h"
#include "runtime/scene/effect.h"
#include "runtime/scene/lights.h"
#include "runtime/scene/paged/count_readbacks.h"
#include "runtime/scene/paged/measuring.h"
#include "runtime/scene/view/particle_lights.h"
#include "runtime/scene/paged/triggers.h"
#include "runtime/scene/props.h"
#include "runtime/scene/view/draw_order.h"
#include "runtime/scene/world_physics.h"

static void destroy_deferred(void *world) { mote_world_destroy(world); }

MoteStatus mote_world_create(MoteWorldOptions options, MoteWorld **world) {
    MoteWorld *made = malloc(sizeof *made);
    if (!made) return MOTE_FAIL_MEMORY();
    *made = (MoteWorld){.gpu.shared = &made->shared, .options = options, .quality = 1, .tick = 1, .frame = 1};
    made->draw_order = calloc(1, sizeof *made->draw_order);
    made->shadow_order = calloc(1, sizeof *made->shadow_order);
    MoteStatus status =
        made->draw_order && made->shadow_order ? mote_gpu_open(&made->gpu, options.backend) : MOTE_FAIL_MEMORY();
    for (int i = 0; i < MOTE_READBACK_LAG && status == MOTE_OK; i++)
        status = mote_readback_begin(&made->gpu, &made->readbacks[i], 0);
    if (status != MOTE_OK) {
        mote_world_destroy(made);
        return status;
    }
    made->deferred_delete =
        (MoteDeferredDelete){.context = &made->gpu.context, .object = made, .destroy = destroy_deferred};
    mote_context_mark(&made->deferred_delete.marker);
    if (options.splat_limit < 0 || made->gpu.context.backend == MOTE_BACKEND_FRAGMENT)
        made->options.splat_limit = made->gpu.context.splat_limit;
    *world = made;
    return MOTE_OK;
}

/* It first frees what the calls that need no context have left behind. */
MoteStatus mote_world_enter(MoteWorld *world) {
    MOTE_TRY(mote_context_enter(&world->gpu.context));
    mote_effects_free_destroyed(world);
    mote_gpu_delete_freed_buffers(&world->gpu);
    mote_asset_buffer_give_back_room(&world->gpu);
    mote_lights_free_idle_maps(world);
    return MOTE_OK;
}

void mote_world_destroy(MoteWorld *world) {
    while (world->effects.count) mote_effect_destroy(world, world->effects.items[world->effects.count - 1]);
    mote_effects_free_destroyed(world);
    mote_budgets_free(world);
    mote_world_physics_free(world);
    mote_props_free(world);
    mote_lights_free(world);
    mote_particle_lights_free(world);
    mote_events_free(world);
    mote_triggers_free(world);
    mote_measuring_free(world);
    mote_readback_free(&world->gpu, &world->occupancy_readback);
    mote_step_jobs_free(&world->step_jobs);
    mote_jobs_free(&world->page_jobs);
    mote_draw_list_free(&world->draw_list);
    mote_draw_order_destroy(world->draw_order);
    mote_draw_order_destroy(world->shadow_order);
    for (uint32_t i = 0; i < world->nodes.slots.count; i++) {
        MoteNode *node = world->nodes.slots.items[i].object;
        if (node) free(node->samples);
        free(node);
    }
    for (int i = 0; i < MOTE_READBACK_LAG; i++) mote_readback_free(&world->gpu, &world->readbacks[i]);
    mote_timer_free(&world->update_timer);
    mote_frame_draws_free(&world->frame_draws);
    mote_asset_buffer_free(&world->gpu);
    mote_depth_free(&world->gpu, &world->gpu.depth_copy);
    mote_reduced_free(&world->gpu);
    mote_haze_surfaces_free(&world->gpu);
    mote_host_textures_free(&world->gpu, &world->host_textures);
    mote_slab_free(&world->gpu, &world->sampled);
    mote_shared_free(&world->gpu);
    mote_context_unmark(&world->deferred_delete.marker);
    mote_programs_close(&world->gpu);
    mote_gpu_close(&world->gpu);
    MOTE_FREE(world->nodes.slots);
    MOTE_FREE(world->instances.slots);
    MOTE_FREE(world->effect_handles.slots);
    MOTE_FREE(world->effects);
    MOTE_FREE(world->finished);
    MOTE_FREE(world->stepping);
    MOTE_FREE(world->late_births.runs);
    MOTE_FREE(world->late_births.rows);
    MOTE_FREE(world->claims);
    MOTE_FREE(world->page_order);
    MOTE_FREE(world->serialized);
    MOTE_FREE(world->read_columns);
    free(world);
}

MoteStatus mote_world_add_node(MoteWorld *world, MotePlacement placement, MoteHandle *handle) {
    MoteNode *node = malloc(sizeof *node);
    if (!node) return MOTE_FAIL_MEMORY();
    MoteStatus status = mote_node_init(node, world->tick, placement);
    if (status == MOTE_OK) status = mote_handles_add(&world->nodes, node, handle);
    if (status == MOTE_OK) return MOTE_OK;
    mote_node_finish(node, world->tick);
    free(node);
    return status;
}

void mote_world_remove_node(MoteWorld *world, MoteHandle handle) {
    MoteNode *node = mote_handles_find(&world->nodes, handle);
    mote_node_finish(node, world->tick);
    mote_handles_remove(&world->nodes, handle);
    free(node);
}

MoteStats mote_world_stats(MoteWorld *world) {
    double particles = mote_count_readbacks_peek(world);
    MoteDrawTotals drawn = mote_frame_draws_total(&world->frame_draws);
    return (MoteStats){
        .particles = particles,
        .dropped = world->dropped + world->events.dropped,
        .dropped_events = world->events.dropped,
        .gpu_ms = mote_timer_read(&world->update_timer) + drawn.gpu_ms,
        .gpu_bytes = world->gpu.bytes,
        .instances = world->instances.count,
        .visible_instances = world->draw_order->visible_instances,
        .dispatches = world->update_dispatches + drawn.dispatches,
        .draws = drawn.draws,
        .shader_compiles = world->gpu.compiles,
        .gl_objects = world->gpu.objects,
    };
}
