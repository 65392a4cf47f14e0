#include "runtime/scene/definition.h"

#include "runtime/gpu/particles/event_readback.h"

uint32_t mote_channel_records(const MoteEmitterDefinition *emitter, uint32_t channel, double particles) {
    uint32_t children = mote_child_channels(emitter);
    uint32_t most = channel < children ? MOTE_MAX_RECORDS / children : MOTE_MAX_EVENTS;
    return (uint32_t)fmin(particles * emitter->channels.items[channel].records, most);
}

void mote_definition_summarise(MoteDefinition *definition) {
    MoteBirthplace *all = &definition->birthplace;
    for (uint32_t i = 0; i < definition->emitters.count; i++) {
        MoteEmitterDefinition *emitter = &definition->emitters.items[i];
        if (i == 0) *all = emitter->birthplace;
        glm_vec3_minv(all->low, emitter->birthplace.low, all->low);
        glm_vec3_maxv(all->high, emitter->birthplace.high, all->high);
        glm_vec3_minv(all->least_pull, emitter->birthplace.least_pull, all->least_pull);
        glm_vec3_maxv(all->greatest_pull, emitter->birthplace.greatest_pull, all->greatest_pull);
        all->speed = fmaxf(all->speed, emitter->birthplace.speed);
        all->is_vague |= emitter->birthplace.is_vague;
        definition->casts |= emitter->pipeline.casts;
        definition->has_decals |= emitter->pipeline.renderer == MOTE_RENDERER_DECAL;
        definition->gives_light |= emitter->pipeline.most_lights > 0;
        definition->has_meshes |= emitter->pipeline.renderer == MOTE_RENDERER_MESH;
        definition->reads_depth |= emitter->reads_depth;
        definition->wraps |= emitter->wraps;
        definition->has_stateless |= emitter->pipeline.stateless;
        definition->has_local |= emitter->local;
        definition->needs_short_steps |= emitter->needs_short_steps;
    }
}

void mote_definition_free(MoteGpu *gpu, MoteDefinition *definition) {
    for (uint32_t i = 0; i < definition->emitters.count; i++) {
        MoteEmitterDefinition *emitter = &definition->emitters.items[i];
        MOTE_FREE(emitter->bursts);
        MOTE_FREE(emitter->range_ends);
        MOTE_FREE(emitter->rate_curve);
        MOTE_FREE(emitter->attribute_keys);
        MOTE_FREE(emitter->lifetimes);
        MOTE_FREE(emitter->frames);
        MOTE_FREE(emitter->params);
        for (uint32_t n = 0; n < emitter->channels.count; n++) MOTE_FREE(emitter->channels.items[n].child_limits);
        MOTE_FREE(emitter->channels);
        mote_pipeline_free(gpu, &emitter->pipeline);
    }
    MOTE_FREE(definition->emitters);
    MOTE_FREE(definition->params);
    MOTE_FREE(definition->asset_indices);
}
