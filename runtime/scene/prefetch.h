/* With hundreds of effects, a pass over them is mostly waiting for memory. These ask for it a few effects ahead. Unless
 * they are inlined, GCC finds that they have no effect, and drops them. */
#pragma once

#include "runtime/scene/effect.h"

enum { MOTE_CACHE_LINE = 64 };

MOTE_ALWAYS_INLINE void mote_prefetch(const void *start, size_t bytes) {
    for (size_t offset = 0; offset < bytes; offset += MOTE_CACHE_LINE) MOTE_PREFETCH((const char *)start + offset);
}

MOTE_ALWAYS_INLINE void mote_prefetch_for_sighting(const MoteInstance *instance) {
    MOTE_PREFETCH(instance);
    mote_prefetch(&instance->node.stale, offsetof(MoteNode, local) - offsetof(MoteNode, stale));
    mote_prefetch(&instance->newer, offsetof(MoteBounds, measured_changes));
}

/* An instance's emitters lie far apart, so all are asked for at once, and then the first page of each. */
MOTE_ALWAYS_INLINE void mote_prefetch_for_ending(const MoteInstance *instance) {
    const MoteEffect *effect = instance->effect;
    mote_prefetch(instance, sizeof *instance);
    for (uint32_t i = 0; i < mote_emitter_batch_count(effect); i++)
        mote_prefetch(&effect->batches[i].emitters.items[instance->row], sizeof(MoteEmitter));
    for (uint32_t i = 0; i < mote_emitter_batch_count(effect); i++) {
        const MoteEmitter *emitter = &effect->batches[i].emitters.items[instance->row];
        if (emitter->child_state) MOTE_PREFETCH(emitter->child_state);
        if (emitter->page_list.pages == 0) continue;
        MOTE_PREFETCH(mote_pool_next(effect->batches[i].gpu_batch.pool, emitter->page_list.first));
        mote_prefetch(mote_pool_page(effect->batches[i].gpu_batch.pool, emitter->page_list.first), sizeof(MotePage));
    }
}

typedef enum MotePass { MOTE_PASS_COUNTING, MOTE_PASS_STEPPING, MOTE_PASS_SIGHTING } MotePass;

/* Each stage follows pointers that the stage before has fetched. Only the first emitter's first row is fetched. */
MOTE_ALWAYS_INLINE void mote_prefetch_effects(const MoteWorld *world, uint32_t index, MotePass pass) {
    MoteEffect *const *effects = world->effects.items + index;
    if (index + 8 >= world->effects.count) return;
    bool steps = pass == MOTE_PASS_STEPPING;
    mote_prefetch(effects[8], offsetof(MoteEffect, draft));

    const MoteEffect *effect = effects[5];
    if (effect->oldest) {
        mote_prefetch(effect->batches, sizeof *effect->batches);
        MOTE_PREFETCH(effect->rows.items);
        if (steps) mote_prefetch(effect->oldest, offsetof(MoteInstance, node.pose));
        if (pass == MOTE_PASS_SIGHTING) mote_prefetch_for_sighting(effect->oldest);
    }
    const MoteEmitterBatch *batch = effects[3]->oldest && pass != MOTE_PASS_SIGHTING ? effects[3]->batches : NULL;
    if (batch && batch->definition) {
        mote_prefetch(batch->emitters.items, sizeof *batch->emitters.items);
        if (steps) mote_prefetch(batch->definition, sizeof *batch->definition);
    }
    batch = steps && effects[1]->oldest ? effects[1]->batches : NULL;
    if (!batch || !batch->definition || batch->emitters.items->page_list.pages == 0) return;
    MOTE_PREFETCH(batch->definition->lifetimes.items);
    MOTE_PREFETCH(batch->definition->pipeline.table);
    mote_prefetch(mote_pool_page(batch->gpu_batch.pool, batch->emitters.items->page_list.first), sizeof(MotePage));
    mote_prefetch(mote_pool_page(batch->gpu_batch.pool, batch->emitters.items->page_list.last), sizeof(MotePage));
}
