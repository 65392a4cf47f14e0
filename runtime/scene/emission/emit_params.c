#include "runtime/scene/emission/emit_params.h"

/* Only the first change since the latest emit matters. */
static bool is_noted(const MoteEmitter *emitter, uint32_t name_hash) {
    for (uint32_t i = emitter->param_changes.count; i-- > 0;) {
        const MoteParamChange *change = &emitter->param_changes.items[i];
        if (change->emits < emitter->queued_emits.count) return false;
        if (change->name_hash == name_hash) return true;
    }
    return false;
}

MoteStatus mote_emit_params_keep(MoteInstance *instance, uint32_t param) {
    uint32_t name_hash = instance->effect->definition.params.items[param].name_hash;
    for (uint32_t i = 0; i < mote_emitter_batch_count(instance->effect); i++) {
        MoteEmitter *emitter = mote_emitter_of(instance, i);
        if (emitter->queued_emits.count == 0 || is_noted(emitter, name_hash)) continue;
        MoteParamChange change = {.emits = emitter->queued_emits.count, .name_hash = name_hash};
        memcpy(change.before, instance->params[param].value, sizeof change.before);
        MOTE_TRY(MOTE_PUSH(emitter->param_changes, change));
    }
    return MOTE_OK;
}

/* Gives a param the value that it had until its first change that is not yet passed. */
static void look_ahead(MoteEmitParams *walk, const MoteInstance *instance, const MoteEmitter *emitter, uint32_t param) {
    uint32_t name_hash = instance->effect->definition.params.items[param].name_hash;
    const double *value = instance->params[param].value;
    for (uint32_t i = walk->passed; i < emitter->param_changes.count; i++) {
        if (emitter->param_changes.items[i].name_hash != name_hash) continue;
        value = emitter->param_changes.items[i].before;
        break;
    }
    memcpy(walk->values[param].value, value, sizeof walk->values[param].value);
}

const MoteParam *mote_emit_params_of(MoteEmitParams *walk, const MoteInstance *instance, const MoteEmitter *emitter,
                                     uint32_t number) {
    const MoteDefinition *definition = &instance->effect->definition;
    if (emitter->param_changes.count == 0) return instance->params;
    if (number == 0) {
        walk->passed = 0;
        for (uint32_t i = 0; i < definition->params.count; i++) look_ahead(walk, instance, emitter, i);
    }
    while (walk->passed < emitter->param_changes.count && emitter->param_changes.items[walk->passed].emits <= number) {
        uint32_t name_hash = emitter->param_changes.items[walk->passed++].name_hash;
        for (uint32_t i = 0; i < definition->params.count; i++) {
            if (definition->params.items[i].name_hash == name_hash) look_ahead(walk, instance, emitter, i);
        }
    }
    return walk->passed < emitter->param_changes.count ? walk->values : instance->params;
}
