#include "runtime/scene/definition.h"

#include "runtime/gpu/particles/event_readback.h"

uint32_t mote_channel_records(const MoteEmitterDefinition *emitter, uint32_t channel, double particles) {
    uint32_t children = mote_child_channels(emitter);
    uint32_t most = channel < children ? MOTE_MAX_RECORDS / children : MOTE_MAX_EVENTS;
    return (uint32_t)fmin(particles * emitter->channels.items[channel].records, most);
}

MotePageHeader mote_new_header(const MoteEmitterDefinition *emitter, uint32_t row, double time, const ivec3 origin) {
    MotePageHeader header = {.row = row, .epoch = (uint32_t)(int64_t)time, .local = emitter->local};
    memcpy(header.birth_values, emitter->birth_values, sizeof header.birth_values);
    if (!emitter->local) memcpy(header.origin, origin, sizeof header.origin);
    return header;
}

uint32_t mote_row_bytes(const MoteEmitterDefinition *emitter) {
    return (uint32_t)(sizeof(MoteRowHead) + emitter->frames.count * sizeof(MoteCoordinateFrame) +
                      emitter->params.count * sizeof(vec4));
}

void mote_definition_free(MoteGpu *gpu, MoteDefinition *definition) {
    for (uint32_t i = 0; i < definition->emitters.count; i++) {
        MoteEmitterDefinition *emitter = &definition->emitters.items[i];
        MOTE_FREE(emitter->bursts);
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
