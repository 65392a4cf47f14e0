#include "runtime/scene/paged/triggers.h"

#include "runtime/scene/events.h"
#include "runtime/scene/paged/child_state.h"

MoteStatus mote_triggers_prepare(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch) {
    MoteTriggerBuffer *trigger_buffer = &batch->gpu_batch.trigger_buffer;
    double particles = 0;
    trigger_buffer->order.count = 0;
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        const MoteEmitter *emitter = &batch->emitters.items[row];
        MoteChildState *child_state = emitter->child_state;
        if (!child_state) continue;
        child_state->first_position = trigger_buffer->order.count;
        if (child_state->moves) {
            MOTE_TRY(mote_trigger_buffer_list(trigger_buffer, &batch->gpu_batch.pool, &emitter->page_list,
                                              &child_state->page_reserve));
            particles += mote_child_state_known(child_state) + mote_child_state_promised(child_state);
        }
        child_state->end_position = trigger_buffer->order.count;
    }
    if (trigger_buffer->order.count == 0) return MOTE_OK;

    const MoteEmitterDefinition *definition = batch->definition;
    uint32_t records[MAX_CHANNELS];
    for (uint32_t n = 0; n < definition->channels.count; n++)
        records[n] = mote_channel_records(definition, n, particles);
    return mote_trigger_buffer_open(&world->gpu, trigger_buffer, records, definition->channels.count);
}

static MoteStatus add_child_job(MoteWorld *world, const MoteChildState *parents, const MoteInstance *instance,
                                uint32_t target) {
    const MoteEmitter *emitter = mote_emitter_of(instance, target);
    MoteChildState *child_state = emitter->child_state;
    bool offered = mote_child_state_frame(child_state, world->frame)->offered && child_state->page_reserve.pages.count;
    MoteChildJob child_job = {
        .page = child_state->header,
        .first_position = parents->first_position,
        .end_position = parents->end_position,
        .most = child_state->most,
        .capacity =
            (uint32_t)fmin(mote_capacity(instance->effect->batches[target].definition, instance->params), UINT32_MAX),
        .closes = offered && child_state->must_close,
        .id = emitter->next_id,
    };
    child_job.page.row = instance->row;
    child_state->must_close &= !offered;
    return mote_child_jobs_add(&world->child_jobs, child_job, &child_state->page_reserve);
}

static MoteStatus deliver_children(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch,
                                   uint32_t channel) {
    uint32_t target = (uint32_t)batch->definition->channels.items[channel].target;
    world->child_jobs.child_jobs.count = world->child_jobs.entries.count = 0;
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        const MoteChildState *parents = batch->emitters.items[row].child_state;
        if (parents && parents->end_position > parents->first_position)
            MOTE_TRY(add_child_job(world, parents, effect->rows.items[row], target));
    }
    return mote_child_jobs_run(&world->gpu, &world->child_jobs, &batch->gpu_batch.trigger_buffer, channel,
                               &effect->batches[target].gpu_batch);
}

MoteStatus mote_triggers_deliver(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch,
                                 bool tells_events) {
    if (batch->gpu_batch.trigger_buffer.order.count == 0) return MOTE_OK;
    uint32_t children = mote_child_channels(batch->definition);
    for (uint32_t channel = 0; channel < children; channel++) MOTE_TRY(deliver_children(world, effect, batch, channel));
    bool has_events = children < batch->definition->channels.count;
    return has_events && tells_events ? mote_events_append(world, effect, &batch->gpu_batch.trigger_buffer) : MOTE_OK;
}
