#include "runtime/scene/snapshot/snapshot.h"

#include "runtime/gpu/render/depth_copy.h"
#include "runtime/scene/emitter.h"
#include "runtime/scene/instance.h"
#include "runtime/scene/paged/count_readbacks.h"
#include "runtime/scene/paged/measuring.h"
#include "runtime/scene/snapshot/objects.h"

MoteStatus mote_world_prepare_to_save(MoteWorld *world) {
    MOTE_TRY(mote_pools_flush(&world->gpu));
    if (world->shared.counts.end) MOTE_TRY(mote_counts_bind(&world->gpu, &world->shared.counts));
    for (uint32_t frame = world->frame - MOTE_READBACK_LAG; frame != world->frame; frame++)
        MOTE_TRY(mote_events_collect(world, frame));
    mote_count_readbacks_await(world);
    for (int lag = 0; lag < MOTE_READBACK_LAG; lag++) mote_measuring_await(&world->measuring[lag]);
    return MOTE_OK;
}

MoteStatus mote_world_restore(MoteWorld *world, MoteSerializer *serializer) {
    mote_events_free(world);
    world->events = (MoteEvents){0};
    mote_depth_free(&world->gpu, &world->gpu.depth_copy);
    mote_measuring_free(world);
    mote_serialize_world(serializer, world);
    world->restored = 0;
    world->needs_prewarm = world->rows_stale = true;
    MOTE_TRY(mote_count_readbacks_forget(world));
    return mote_serializer_finish(serializer);
}

MoteStatus mote_effect_lay_rows(MoteWorld *world, MoteEffect *effect, const uint32_t *order, uint32_t rows) {
    /* A binding that ran out of memory in a spawn has lost track of that instance. */
    while (effect->newest) mote_instance_destroy(world, effect->newest);
    MOTE_TRY(MOTE_RESERVE(effect->rows, rows));
    MOTE_TRY(MOTE_RESERVE(effect->free_rows, rows));
    for (uint32_t i = 0; i < mote_emitter_batch_count(effect); i++)
        MOTE_TRY(MOTE_RESERVE(effect->batches[i].emitters, rows));
    effect->rows.count = effect->free_rows.count = rows;
    for (uint32_t i = 0; i < rows; i++) effect->free_rows.items[i] = order[i];

    uint32_t birth_values = 0;
    for (uint32_t i = 0; i < world->effects.count; i++) {
        if (world->effects.items[i] != effect) world->effects.items[birth_values++] = world->effects.items[i];
    }
    world->effects.items[birth_values] = effect;
    return MOTE_OK;
}

MoteStatus mote_instance_restore(MoteWorld *world, MoteInstance *instance, MoteSerializer *serializer) {
    mote_serialize_instance(serializer, instance);
    instance->distance_culled &= isfinite(instance->effect->definition.max_distance.base);
    for (uint32_t i = 0; i < mote_emitter_batch_count(instance->effect); i++) mote_emitter_rewind(world, instance, i);
    return mote_serializer_finish(serializer);
}
