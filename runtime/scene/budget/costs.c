#include "runtime/scene/budget/costs.h"

#include "runtime/gpu/particles/asset_buffer.h"
#include "runtime/scene/paged/child_state.h"

static void add_pipeline(const MoteWorld *world, const MotePipeline *pipeline, MoteEffectMemory *memory) {
    for (size_t role = 0; role < MOTE_TEXTURE_ROLES; role++) {
        if (pipeline->textures[role])
            memory->textures += (double)mote_texture_count_once(pipeline->textures[role], world->asset_counts);
    }
    if (pipeline->table) memory->tables += (double)pipeline->table->texels * sizeof(vec4);
    if (!pipeline->own) return;
    memory->tables += (double)pipeline->own->values.bytes;
    for (size_t i = 0; i < MOTE_KERNEL_PROGRAMS; i++) memory->programs += pipeline->own->programs[i] != NULL;
}

MoteEffectMemory mote_effect_memory(MoteWorld *world, const MoteEffect *effect) {
    MoteEffectMemory memory = {0};
    for (const MoteEmitterBatch *batch = effect->batches; batch && batch->definition; batch++) {
        add_pipeline(world, batch->gpu_batch.pipeline, &memory);
        double pages = 0;
        for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer)
            pages += mote_emitter_pages(&batch->emitters.items[instance->row]);
        memory.pages += pages * (double)mote_page_bytes(batch->gpu_batch.pipeline->stride);
    }
    for (uint32_t i = 0; i < effect->definition.asset_indices.count; i++) {
        memory.assets += (double)mote_asset_buffer_count_once(
            &world->gpu, (uint32_t)effect->definition.asset_indices.items[i], world->asset_counts);
    }
    return memory;
}

void mote_effect_begin_timing(MoteWorld *world, MoteEffect *effect) {
    MoteShared *shared = &world->shared;
    shared->lent_stopwatch.stamps = &shared->stamps;
    mote_stamps_forget(&shared->stamps);
    for (MoteEmitterBatch *batch = effect->batches; batch && batch->definition; batch++) {
        /* One that has a stopwatch of its own keeps that. */
        shared->stamps.is_incomplete |= batch->gpu_batch.stopwatch != NULL;
        if (!batch->gpu_batch.stopwatch) batch->gpu_batch.stopwatch = &shared->lent_stopwatch;
    }
}

void mote_effect_end_timing(MoteWorld *world, MoteEffect *effect) {
    for (MoteEmitterBatch *batch = effect->batches; batch && batch->definition; batch++) {
        if (batch->gpu_batch.stopwatch == &world->shared.lent_stopwatch) batch->gpu_batch.stopwatch = NULL;
    }
}
