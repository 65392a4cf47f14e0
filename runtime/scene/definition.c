#include "runtime/scene/definition.h"

uint32_t mote_row_bytes(const MoteEmitterDefinition *emitter) {
    return (uint32_t)(sizeof(MoteRowHead) + emitter->frames.count * sizeof(MoteFrame) +
                      emitter->params.count * sizeof(vec4));
}

void mote_definition_free(MoteGpu *gpu, MoteDefinition *definition) {
    for (uint32_t i = 0; i < definition->emitters.count; i++) {
        MoteEmitterDefinition *emitter = &definition->emitters.items[i];
        MOTE_FREE(emitter->bursts);
        MOTE_FREE(emitter->lifetimes);
        MOTE_FREE(emitter->frames);
        MOTE_FREE(emitter->params);
        mote_kit_free(gpu, &emitter->kit);
    }
    MOTE_FREE(definition->emitters);
    MOTE_FREE(definition->params);
}
