#include "runtime/scene/paged/instance_data.h"

static MoteNode *node_of(const MoteWorld *world, MoteInstance *instance, MoteNode *own, int32_t binding) {
    if (binding == MOTE_INSTANCE) return &instance->node;
    MoteNode *bound = binding == MOTE_NONE ? NULL : mote_handles_find(&world->nodes, instance->bindings[binding]);
    return bound ? bound : own;
}

void mote_row_write(MoteWorld *world, MoteEmitterBatch *batch, MoteInstance *instance, const MoteRowStep *step) {
    const MoteEmitterDefinition *definition = batch->definition;
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    MoteNode *node = mote_emitter_node(instance, emitter);
    if (node->stale) mote_node_refresh(node);
    int64_t seconds = (int64_t)emitter->clock;

    MoteRowHead *head = mote_gpu_batch_row(&batch->gpu_batch, &world->shared.rows, instance->row);
    head->seconds = (uint32_t)seconds;
    head->fraction = (float)(emitter->clock - (double)seconds);
    head->dt = (float)step->dt;
    head->seed = emitter->seed;
    head->scale = instance->hidden ? 0 : node->scales[definition->flat];
    for (int i = 0; i < 3; i++) head->force[i] = world->force[i] + emitter->force[i];
    head->table = definition->pipeline.table->address;
    head->counters = emitter->counters;
    memcpy(head->texture_levels, definition->pipeline.texture_levels, sizeof head->texture_levels);
    batch->gpu_batch.largest_scale = MOTE_MAX(batch->gpu_batch.largest_scale, head->scale);

    MoteCoordinateFrame *frames = (MoteCoordinateFrame *)(head + 1);
    for (uint32_t i = 0; i < definition->frames.count; i++) {
        MoteRowFrame wanted = definition->frames.items[i];
        frames[i] = mote_node_frame_along(node_of(world, instance, node, wanted.binding), world->tick,
                                          wanted.before ? step->path_from : step->path_to);
    }
    for (uint32_t i = 0; i < definition->params.count; i++) {
        MoteParam time = {.value = {emitter->clock - emitter->clock_offset}};
        int32_t index = definition->params.items[i];
        const MoteParam *param = index == MOTE_NONE ? &time : &instance->params[index];
        for (int c = 0; c < 4; c++) ((MoteRowVector *)head - 1 - i)->numbers[c] = (float)param->value[c];
    }
}

MoteStatus mote_rows_refresh(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch) {
    MOTE_TRY(mote_gpu_batch_begin_rows(&batch->gpu_batch, &world->shared.rows, effect->rows.count));
    for (MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        MOTE_TRY(mote_emitter_need_counters(world, &batch->emitters.items[instance->row]));
        mote_row_write(world, batch, instance, &(MoteRowStep){0, 1, 1});
    }
    return MOTE_OK;
}
