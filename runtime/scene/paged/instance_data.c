#include "runtime/scene/paged/instance_data.h"

#include "runtime/scene/node_path.h"
#include "runtime/scene/view/selection.h"

#include <math.h>

/* In a definition's params, this stands for the mesh of the emitter's shape. Each lower number does too, for a mesh
 * that is bound: the next is for the first binding, and so on. */
enum { MOTE_ROW_MESH = -2 };

static MoteNode *node_of(const MoteWorld *world, MoteInstance *instance, MoteNode *own, int32_t binding) {
    if (binding == MOTE_INSTANCE) return &instance->node;
    MoteNode *bound = binding == MOTE_NONE ? NULL : mote_handles_find(&world->nodes, instance->bindings[binding]);
    return bound ? bound : own;
}

/* The nearest float, and what that leaves over. */
static void write_double_float(float *parts, double number) {
    parts[0] = (float)number;
    parts[1] = isfinite(parts[0]) ? (float)(number - (double)parts[0]) : 0;
}

/* A time that is a whole second but for rounding is made whole, so that the first step never starts below zero. */
static void write_time(float *parts, double time) {
    double whole = floor(time + 0.5);
    write_double_float(parts, fabs(time - whole) < 1e-9 ? whole : time);
}

static void write_param(float *numbers, const MoteEffect *effect, const MoteParam *params, int32_t index) {
    MoteParamPart part = (MoteParamPart)(index >> MOTE_PART_SHIFT);
    const double *value = params[index % (1 << MOTE_PART_SHIFT)].value;
    if (part != MOTE_PART_ALL) {
        for (int c = 0; c < 4; c++) {
            float whole = (float)round(fmax(-1e9, fmin(value[c], 1e9)));
            numbers[c] = part == MOTE_PART_REST ? (float)(value[c] - (double)whole) : whole;
        }
        return;
    }
    for (int c = 0; c < 4; c++) numbers[c] = (float)value[c];
    if (!effect->definition.params.items[index].is_number) return;
    /* Three floats hold all of a double. */
    if (isfinite(numbers[0])) write_double_float(numbers + 1, value[0] - (double)numbers[0]);
}

/* A mesh's binding is no handle: its index is one more than the asset index, or 0 while there is none. Then come the
 * share of the way between the mesh's two poses at the step's end, and how fast that share grows. */
static void write_mesh(float *numbers, const MoteInstance *instance, int32_t index, const MoteRowStep *step) {
    numbers[0] = index < MOTE_ROW_MESH ? (float)instance->bindings[MOTE_ROW_MESH - 1 - index].index : 0;
    numbers[1] = (float)step->path_to;
    numbers[2] = step->dt > 0 ? (float)fmin((step->path_to - step->path_from) / step->dt, 1e15) : 0;
    numbers[3] = 0;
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
    head->feels_world = mote_group_feels_world(instance->group);
    for (int i = 0; i < 3; i++) head->force[i] = world->force[i] * (float)head->feels_world + emitter->force[i];
    head->table = definition->pipeline.table->address;
    head->counters = emitter->counters;
    memcpy(head->texture_levels, definition->pipeline.texture_levels, sizeof head->texture_levels);
    head->tint_rg = instance->is_tinted ? instance->tint[0] : UINT32_MAX;
    head->tint_ba = instance->is_tinted ? instance->tint[1] : UINT32_MAX;
    head->unused = 0;
    batch->gpu_batch.largest_scale = MOTE_MAX(batch->gpu_batch.largest_scale, head->scale);

    MoteCoordinateFrame *frames = (MoteCoordinateFrame *)(head + 1);
    for (uint32_t i = 0; i < definition->frames.count; i++) {
        MoteRowFrame wanted = definition->frames.items[i];
        frames[i] = mote_node_frame_along(node_of(world, instance, node, wanted.binding), world->tick,
                                          wanted.before ? step->path_from : step->path_to);
    }
    for (uint32_t i = 0; i < definition->params.count; i++) {
        float *numbers = ((MoteRowVector *)head - 1 - i)->numbers;
        int32_t index = definition->params.items[i];
        if (index == MOTE_NONE) { /* the instance's time, at the step's end and at its start */
            write_time(numbers, emitter->clock - emitter->clock_offset);
            write_time(numbers + 2, emitter->clock - emitter->clock_offset - step->dt);
        } else if (index <= MOTE_ROW_MESH) {
            write_mesh(numbers, instance, index, step);
        } else {
            write_param(numbers, instance->effect, instance->params, index);
        }
    }
}

MoteStatus mote_param_row_add(MoteWorld *world, const MoteEmitterBatch *batch, const MoteInstance *instance,
                              const MoteParam *params, uint32_t *address) {
    const MoteEmitterDefinition *definition = batch->definition;
    MoteRows *rows = &world->shared.rows;
    MOTE_TRY(MOTE_RESERVE(rows->vectors, (size_t)rows->vectors.count + definition->pipeline.row_vectors));
    *address = rows->vectors.count + definition->params.count;
    rows->vectors.count += definition->pipeline.row_vectors;
    for (uint32_t i = 0; i < definition->params.count; i++) {
        int32_t index = definition->params.items[i];
        if (index >= 0) write_param(rows->vectors.items[*address - 1 - i].numbers, instance->effect, params, index);
    }
    return MOTE_OK;
}

void mote_param_rows_complete(MoteWorld *world, const MoteEmitterBatch *batch, uint32_t row, uint32_t count) {
    const MoteEmitterDefinition *definition = batch->definition;
    MoteRows *rows = &world->shared.rows;
    const MoteRowVector *head = &rows->vectors.items[mote_row_address(&batch->gpu_batch, row)];
    uint32_t vectors = definition->pipeline.row_vectors;
    for (; count > 0; count--) {
        MoteRowVector *copy = &rows->vectors.items[rows->vectors.count - count * vectors + definition->params.count];
        memcpy(copy, head, (vectors - definition->params.count) * sizeof *copy);
        for (uint32_t i = 0; i < definition->params.count; i++) {
            if (definition->params.items[i] < 0) *(copy - 1 - i) = *(head - 1 - i);
        }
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
