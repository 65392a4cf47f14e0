#include "runtime/scene/paged/deliveries.h"

#include "runtime/scene/budget/priority.h"
#include "runtime/scene/paged/child_bounds.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/max_particles.h"

static MoteStatus add_delivery(MoteWorld *world, MoteDelivery delivery) {
    return delivery.end_position > delivery.first_position ? MOTE_PUSH(world->triggers.deliveries, delivery) : MOTE_OK;
}

static MoteStatus add_channel(MoteWorld *world, const MoteSteppingBatch *stepping, uint32_t target, uint32_t channel) {
    MoteInstance *const *instances = stepping->effect->rows.items;
    for (uint32_t i = 0; i < stepping->late_rows; i++) {
        const MoteLateRow *late = &world->late_births.rows.items[stepping->first_late_row + i];
        MOTE_TRY(add_delivery(
            world, (MoteDelivery){instances[late->row], target, channel, late->first_position, late->end_position, 0}));
    }
    for (uint32_t row = 0; row < stepping->effect->rows.count && stepping->late_rows == 0; row++) {
        const MoteChildState *parents = stepping->batch->emitters.items[row].child_state;
        if (!parents) continue;
        MOTE_TRY(add_delivery(
            world, (MoteDelivery){instances[row], target, channel, parents->first_position, parents->end_position, 0}));
    }
    return MOTE_OK;
}

/* Adds the batch's channels that are still to be delivered, but for those whose children's emitter already has a
 * delivery in this round. It sets `has_more` if it leaves any. */
static MoteStatus add_batch(MoteWorld *world, MoteSteppingBatch *stepping, bool *has_more) {
    const MoteEmitterDefinition *definition = stepping->batch->definition;
    for (uint32_t channel = 0; channel < mote_child_channels(definition); channel++) {
        uint32_t target = (uint32_t)definition->channels.items[channel].target;
        MoteEmitterBatch *children = &stepping->effect->batches[target];
        if (stepping->delivered >> channel & 1) continue;
        if (children->child_round == world->triggers.round) {
            *has_more = true;
            continue;
        }
        children->child_round = world->triggers.round;
        stepping->delivered |= 1U << channel;
        MOTE_TRY(add_channel(world, stepping, target, channel + 1));
    }
    return MOTE_OK;
}

static MoteChildState *children_of(const MoteDelivery *delivery) {
    return mote_emitter_of(delivery->instance, delivery->target)->child_state;
}

/* The part of a job that counting reads. */
static MoteChildJob job_to_count(const MoteDelivery *delivery) {
    const MoteInstance *instance = delivery->instance;
    double capacity = mote_capacity(instance->effect->batches[delivery->target].definition, instance->params);
    return (MoteChildJob){
        .first_position = delivery->first_position,
        .end_position = delivery->end_position,
        .channel = delivery->channel,
        .counters = mote_emitter_of(instance, delivery->target)->counters,
        .capacity = (uint32_t)fmin(capacity, UINT32_MAX),
    };
}

/* Sets pages aside for exactly the children that the GPU counts, for the emitters that await that. */
static MoteStatus await_counts(MoteWorld *world, const MoteTriggerBuffer *trigger_buffer) {
    MoteTriggers *triggers = &world->triggers;
    MoteChildJobs *jobs = &triggers->child_jobs;
    mote_child_jobs_empty(jobs);
    for (uint32_t i = 0; i < triggers->deliveries.count; i++) {
        MoteDelivery *delivery = &triggers->deliveries.items[i];
        delivery->counted_job = jobs->child_jobs.count;
        if (children_of(delivery)->awaits_count) MOTE_TRY(MOTE_PUSH(jobs->child_jobs, job_to_count(delivery)));
    }
    if (jobs->child_jobs.count == 0) return MOTE_OK;
    MOTE_TRY(mote_child_jobs_count(&world->gpu, jobs, trigger_buffer));
    double room = INFINITY;
    if (triggers->awaits_room) MOTE_TRY(mote_await_room(world, &room));

    world->claims.count = 0;
    for (uint32_t i = 0; i < triggers->deliveries.count; i++) {
        const MoteDelivery *delivery = &triggers->deliveries.items[i];
        if (children_of(delivery)->awaits_count)
            MOTE_TRY(
                mote_claims_add(world, delivery->instance, i, jobs->child_jobs.items[delivery->counted_job].count));
    }
    if (triggers->awaits_room) mote_claims_sort(world);
    for (uint32_t i = 0; i < world->claims.count; i++) {
        const MoteDelivery *delivery = &triggers->deliveries.items[world->claims.items[i].index];
        const MoteChildJob *job = &jobs->child_jobs.items[delivery->counted_job];
        MOTE_TRY(mote_claims_make_room(world, i, &room));
        room -= mote_admit_children(world, delivery->instance, delivery->target, job->id, fmin(job->count, room));
    }
    return mote_pools_flush(&world->gpu);
}

static MoteStatus add_child_job(MoteWorld *world, const MoteDelivery *delivery) {
    MoteChildState *child_state = children_of(delivery);
    bool offered = mote_child_state_frame(child_state, world->frame)->offered && child_state->page_reserve.pages.count;
    MoteChildJob child_job = job_to_count(delivery);
    child_job.page = child_state->header;
    child_job.page.row = delivery->instance->row;
    child_job.most = child_state->most;
    child_job.closes = offered && child_state->must_close;
    child_job.id = mote_emitter_of(delivery->instance, delivery->target)->next_id;
    child_state->must_close &= !offered;
    return mote_child_jobs_add(&world->triggers.child_jobs, child_job,
                               &delivery->instance->effect->batches[delivery->target].gpu_batch,
                               &child_state->page_reserve);
}

MoteStatus mote_deliver_children(MoteWorld *world, uint32_t number) {
    MoteTriggers *triggers = &world->triggers;
    for (bool has_more = true; has_more;) {
        has_more = false;
        triggers->round++;
        triggers->deliveries.count = 0;
        for (uint32_t i = 0; i < world->stepping.count; i++) {
            MoteSteppingBatch *stepping = &world->stepping.items[i];
            if (stepping->trigger_buffer == number + 1) MOTE_TRY(add_batch(world, stepping, &has_more));
        }
        MOTE_TRY(await_counts(world, &triggers->buffers.items[number]));
        mote_child_jobs_empty(&triggers->child_jobs);
        for (uint32_t i = 0; i < triggers->deliveries.count; i++)
            MOTE_TRY(add_child_job(world, &triggers->deliveries.items[i]));
        MOTE_TRY(mote_child_jobs_run(&world->gpu, &triggers->child_jobs, &triggers->buffers.items[number]));
    }
    return MOTE_OK;
}
