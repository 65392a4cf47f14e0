#include "runtime/scene/paged/triggers.h"

#include "runtime/scene/events.h"
#include "runtime/scene/paged/child_state.h"

static uint32_t gpu_channel(const MoteEmitterDefinition *definition, uint32_t channel) {
    return channel < mote_child_channels(definition) ? channel + 1 : EVENT_CHANNEL;
}

static double moving_particles(const MoteSteppingBatch *stepping) {
    double particles = 0;
    for (uint32_t row = 0; row < stepping->effect->rows.count; row++) {
        const MoteEmitter *emitter = &stepping->batch->emitters.items[row];
        if (emitter->moves && emitter->child_state)
            particles += mote_child_state_known(emitter->child_state) + mote_child_state_promised(emitter->child_state);
    }
    return particles;
}

bool mote_triggers_fit(const MoteWorld *world, MoteSteppingBatch *stepping) {
    const MoteEmitterDefinition *definition = stepping->batch->definition;
    const MoteTriggerNeeds *needs = &world->triggers.needs;
    if (definition->channels.count == 0) return true;
    stepping->particles = moving_particles(stepping);
    double records = 0;
    for (uint32_t n = 0; n < MAX_CHANNELS; n++) records += needs->records[n];
    for (uint32_t n = 0; n < definition->channels.count; n++) {
        double wanted = stepping->particles * definition->channels.items[n].records;
        if (wanted > mote_channel_records(definition, n, stepping->particles)) return needs->channels == 0;
        records += wanted;
    }
    return !needs->may_overflow && records <= MOTE_MAX_RECORDS;
}

MoteStatus mote_triggers_add(MoteWorld *world, MoteSteppingBatch *stepping, bool tells_events, uint32_t *first_source) {
    const MoteEmitterDefinition *definition = stepping->batch->definition;
    MoteTriggerNeeds *needs = &world->triggers.needs;
    for (uint32_t n = 0; n < definition->channels.count; n++) {
        uint32_t records = mote_channel_records(definition, n, stepping->particles);
        needs->records[gpu_channel(definition, n)] += records;
        needs->may_overflow |= records < stepping->particles * definition->channels.items[n].records;
    }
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

static MoteStatus add_child_job(MoteWorld *world, const MoteChildState *parents, const MoteInstance *instance,
                                uint32_t target, uint32_t channel) {
    MoteEmitterBatch *children = &instance->effect->batches[target];
    const MoteEmitter *emitter = mote_emitter_of(instance, target);
    MoteChildState *child_state = emitter->child_state;
    bool offered = mote_child_state_frame(child_state, world->frame)->offered && child_state->page_reserve.pages.count;
    MoteChildJob child_job = {
        .page = child_state->header,
        .first_position = parents->first_position,
        .end_position = parents->end_position,
        .channel = channel,
        .counters = emitter->counters,
        .most = child_state->most,
        .capacity = (uint32_t)fmin(mote_capacity(children->definition, instance->params), UINT32_MAX),
        .closes = offered && child_state->must_close,
        .id = emitter->next_id,
    };
    child_job.page.row = instance->row;
    child_state->must_close &= !offered;
    return mote_child_jobs_add(&world->triggers.child_jobs, child_job, &children->gpu_batch,
                               &child_state->page_reserve);
}

/* Adds the jobs of the batch's channels that are still to be delivered, but for those whose children's emitter already
 * has jobs in this round. It sets `has_more` if it leaves any. */
static MoteStatus add_child_jobs(MoteWorld *world, MoteSteppingBatch *stepping, bool *has_more) {
    const MoteEffect *effect = stepping->effect;
    const MoteEmitterBatch *batch = stepping->batch;
    for (uint32_t channel = 0; channel < mote_child_channels(batch->definition); channel++) {
        uint32_t target = (uint32_t)batch->definition->channels.items[channel].target;
        if (stepping->delivered >> channel & 1) continue;
        if (effect->batches[target].child_round == world->triggers.round) {
            *has_more = true;
            continue;
        }
        effect->batches[target].child_round = world->triggers.round;
        stepping->delivered |= 1U << channel;
        for (uint32_t row = 0; row < effect->rows.count; row++) {
            const MoteChildState *parents = batch->emitters.items[row].child_state;
            if (parents && parents->end_position > parents->first_position)
                MOTE_TRY(add_child_job(world, parents, effect->rows.items[row], target, channel + 1));
        }
    }
    return MOTE_OK;
}

static MoteStatus deliver_children(MoteWorld *world, uint32_t number) {
    MoteTriggers *triggers = &world->triggers;
    for (bool has_more = true; has_more;) {
        has_more = false;
        triggers->round++;
        mote_child_jobs_empty(&triggers->child_jobs);
        for (uint32_t i = 0; i < world->stepping.count; i++) {
            MoteSteppingBatch *stepping = &world->stepping.items[i];
            if (stepping->trigger_buffer == number + 1) MOTE_TRY(add_child_jobs(world, stepping, &has_more));
        }
        MOTE_TRY(mote_child_jobs_run(&world->gpu, &triggers->child_jobs, &triggers->buffers.items[number]));
    }
    return MOTE_OK;
}

MoteStatus mote_triggers_deliver(MoteWorld *world) {
    for (uint32_t number = 0; number < world->triggers.used; number++) {
        const MoteTriggerBuffer *trigger_buffer = &world->triggers.buffers.items[number];
        MOTE_TRY(deliver_children(world, number));
        if (trigger_buffer->tells_events) MOTE_TRY(mote_events_append(world, trigger_buffer));
    }
    return MOTE_OK;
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
    mote_child_jobs_free(&world->triggers.child_jobs);
}
