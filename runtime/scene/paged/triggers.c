#include "runtime/scene/paged/triggers.h"

#include "runtime/scene/events.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/deliveries.h"

static uint32_t gpu_channel(const MoteEmitterDefinition *definition, uint32_t channel) {
    return channel < mote_child_channels(definition) ? channel + 1 : EVENT_CHANNEL;
}

static double moving_particles(const MoteWorld *world, const MoteSteppingBatch *stepping) {
    double particles = 0;
    for (uint32_t i = 0; i < stepping->late_rows; i++)
        particles += world->late_births.rows.items[stepping->first_late_row + i].born;
    for (uint32_t row = 0; row < stepping->effect->rows.count && stepping->late_rows == 0; row++) {
        const MoteEmitter *emitter = &stepping->batch->emitters.items[row];
        if (emitter->moves && emitter->child_state)
            particles += mote_child_state_known(emitter->child_state) + mote_child_state_promised(emitter->child_state);
    }
    return particles;
}

static double records_in(const MoteTriggerNeeds *needs) {
    double records = 0;
    for (uint32_t n = 0; n < MAX_CHANNELS; n++) records += needs->records[n];
    return records;
}

static double most_records(const MoteWorld *world) {
    return floor((double)world->gpu.context.block_bytes / sizeof(MoteTriggerRecord));
}

bool mote_triggers_fit(const MoteWorld *world, MoteSteppingBatch *stepping) {
    const MoteEmitterDefinition *definition = stepping->batch->definition;
    const MoteTriggerNeeds *needs = &world->triggers.needs;
    if (definition->channels.count == 0) return true;
    stepping->particles = moving_particles(world, stepping);
    double records = records_in(needs);
    for (uint32_t n = 0; n < definition->channels.count; n++) {
        double wanted = stepping->particles * definition->channels.items[n].records;
        if (wanted > mote_channel_records(definition, n, stepping->particles)) return needs->channels == 0;
        records += wanted;
    }
    return !needs->may_overflow && records <= MOTE_MIN(most_records(world), MOTE_MAX_RECORDS);
}

MoteStatus mote_triggers_add(MoteWorld *world, MoteSteppingBatch *stepping, bool tells_events, uint32_t *first_source) {
    const MoteEmitterDefinition *definition = stepping->batch->definition;
    MoteTriggerNeeds *needs = &world->triggers.needs;
    for (uint32_t n = 0; n < definition->channels.count; n++) {
        uint32_t records = mote_channel_records(definition, n, stepping->particles);
        needs->records[gpu_channel(definition, n)] += records;
        needs->may_overflow |= records < stepping->particles * definition->channels.items[n].records;
    }
    if (!mote_gpu_has_compute(&world->gpu) && records_in(needs) > most_records(world))
        stepping->effect->may_pass_texture = world->triggers.may_pass_texture = true;
    needs->channels = MOTE_MAX(needs->channels, mote_child_channels(definition) + 1);
    stepping->trigger_buffer = world->triggers.used + 1;
    if (!tells_events || mote_child_channels(definition) == definition->channels.count) return MOTE_OK;
    needs->tells_events = true;
    return mote_events_add_sources(world, stepping->effect, first_source);
}

MoteStatus mote_triggers_open(MoteWorld *world, const MoteTriggerBuffer **trigger_buffer) {
    MoteTriggers *triggers = &world->triggers;
    MoteTriggerNeeds needs = triggers->needs;
    triggers->needs = (MoteTriggerNeeds){0};
    if (world->step_jobs.triggers.groups.count == 0) return MOTE_OK;
    if (triggers->used == triggers->buffers.count) MOTE_TRY(MOTE_PUSH(triggers->buffers, (MoteTriggerBuffer){0}));
    MoteTriggerBuffer *opened = &triggers->buffers.items[triggers->used++];
    triggers->most_used = MOTE_MAX(triggers->most_used, triggers->used);
    opened->tells_events = needs.tells_events;
    *trigger_buffer = opened;
    return mote_trigger_buffer_open(&world->gpu, opened, world->step_jobs.positions, needs.records, needs.channels);
}

MoteStatus mote_triggers_deliver(MoteWorld *world) {
    for (uint32_t number = 0; number < world->triggers.used; number++) {
        const MoteTriggerBuffer *trigger_buffer = &world->triggers.buffers.items[number];
        MOTE_TRY(mote_deliver_children(world, number));
        if (trigger_buffer->tells_events) MOTE_TRY(mote_events_append(world, trigger_buffer));
    }
    return MOTE_OK;
}

void mote_triggers_explain_drops(MoteWorld *world) {
    for (uint32_t i = 0; i < world->effects.count && world->triggers.may_pass_texture; i++) {
        if (!world->effects.items[i]->may_pass_texture) continue;
        mote_describe_failure(
            MOTE_OUT_OF_GPU_MEMORY,
            "drops children: it has more triggers in one step than the %.0f that a texture holds on %s",
            most_records(world), world->gpu.context.renderer);
        mote_effect_set_pending_error(world->effects.items[i]);
        world->effects.items[i]->may_pass_texture = false;
    }
    world->triggers.may_pass_texture = false;
}

void mote_triggers_forget(MoteWorld *world) {
    world->triggers.needs = (MoteTriggerNeeds){0};
    world->triggers.used = 0;
}

void mote_triggers_trim(MoteWorld *world) {
    MoteTriggers *triggers = &world->triggers;
    while (triggers->buffers.count > triggers->most_used)
        mote_trigger_buffer_free(&world->gpu, &triggers->buffers.items[--triggers->buffers.count]);
    triggers->most_used = 0;
}

void mote_triggers_free(MoteWorld *world) {
    world->triggers.most_used = 0;
    mote_triggers_trim(world);
    MOTE_FREE(world->triggers.buffers);
    MOTE_FREE(world->triggers.deliveries);
    mote_child_jobs_free(&world->triggers.child_jobs);
}
