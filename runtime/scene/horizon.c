#include "runtime/scene/horizon.h"

#include "runtime/scene/emission/emit_params.h"
#include "runtime/scene/emission/schedule.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/skipped_children.h"
#include "runtime/scene/population.h"

typedef struct Lineage {
    const MoteWorld *world;
    MotePeriod *period;
    const MoteInstance *instance;
    bool is_fresh; /* it starts again, so the particles that it has now do not count */
    bool is_exact;
    bool fills_cap; /* so each birth depends on the deaths before it, and those on earlier births */
    bool is_known[MOTE_MAX_EMITTERS];
    double seconds[MOTE_MAX_EMITTERS];
} Lineage;

/* Those that are alive or queued may have had longer lifetimes than the params now give. */
static double longest_life(const Lineage *lineage, const MoteEmitterBatch *batch) {
    const MoteInstance *instance = lineage->instance;
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    double life = mote_longest_life(batch->definition, instance->params);
    if (lineage->is_fresh) return life;
    for (uint32_t n = 0, number = emitter->page_list.first; n < emitter->page_list.pages; n++) {
        life = fmax(life, mote_pool_page(batch->gpu_batch.pool, number)->expiry - emitter->clock);
        number = *mote_pool_next(batch->gpu_batch.pool, number);
    }
    for (int i = 0; emitter->child_state && i < MOTE_READBACK_LAG; i++)
        life = fmax(life, emitter->child_state->frames_in_flight[i].expiry - emitter->clock);
    MoteEmitParams walk;
    for (uint32_t i = 0; i < emitter->queued_emits.count; i++)
        life = fmax(life, mote_longest_life(batch->definition, mote_emit_params_of(&walk, instance, emitter, i)));
    return life;
}

/* Notes what an emitter's caps mean for skipping, and gives whether it may reach one. */
static bool note_caps(Lineage *lineage, const MoteEmitterBatch *batch) {
    MoteCapReach reach = mote_cap_reach(lineage->world, lineage->period, batch, lineage->instance);
    lineage->is_exact &= reach == MOTE_CAP_OUT_OF_REACH;
    lineage->fills_cap |= reach == MOTE_CAP_IN_REACH;
    return reach != MOTE_CAP_OUT_OF_REACH;
}

/* With a closed form, only a trail or a cap in reach needs short steps. If nothing ever dies to make room, a cap needs
 * them only to share the world's room fairly. */
static double with_closed_form(Lineage *lineage, const MoteEmitterBatch *batch) {
    const MoteEmitterDefinition *definition = batch->definition;
    double life = longest_life(lineage, batch);
    if (!definition->open_ended && isinf(mote_shortest_life(definition, lineage->instance->params))) {
        lineage->is_exact &= mote_world_cap_reach(lineage->world, lineage->period) == MOTE_CAP_OUT_OF_REACH;
    } else if (note_caps(lineage, batch)) {
        return life;
    }
    return fmin(life, definition->trail_seconds);
}

/* NOLINTNEXTLINE(misc-no-recursion): it stops at a cycle, so it meets each emitter once on the way down. */
static double with_descendants(Lineage *lineage, uint32_t index) {
    const MoteEmitterBatch *batch = &lineage->instance->effect->batches[index];
    if (batch->definition->feeds_itself) return INFINITY;
    if (lineage->is_known[index]) return lineage->seconds[index];
    bool has_living = !lineage->is_fresh && mote_emitter_pages(mote_emitter_of(lineage->instance, index));
    lineage->is_exact &= mote_children_are_countable(batch->definition, lineage->instance->params, has_living);
    note_caps(lineage, batch);
    double after = 0;
    for (uint32_t n = 0; n < mote_child_channels(batch->definition); n++)
        after = fmax(after, with_descendants(lineage, (uint32_t)batch->definition->channels.items[n].target));
    lineage->is_known[index] = true;
    return lineage->seconds[index] = longest_life(lineage, batch) + after;
}

static bool may_have_particles(const MoteEmitterBatch *batch, const MoteInstance *instance) {
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    return mote_emitter_pages(emitter) || emitter->queued_emits.count ||
           mote_schedule_has_more(batch->definition, instance, emitter) ||
           mote_value(batch->definition->rate_per_meter, instance->params) > 0;
}

MoteHorizon mote_horizon(const MoteWorld *world, MotePeriod *period, const MoteInstance *instance) {
    Lineage lineage = {world, period, instance, .is_fresh = period->kind == MOTE_PERIOD_REPLAY, .is_exact = true};
    double horizon = 0;
    for (uint32_t i = 0; i < mote_emitter_batch_count(instance->effect); i++) {
        const MoteEmitterBatch *batch = &instance->effect->batches[i];
        if (batch->definition->pipeline.stateless || mote_period_seconds(period, batch, instance) < 0) continue;
        if (!lineage.is_fresh && !may_have_particles(batch, instance)) continue;
        /* Each event must be heard. */
        if (period->kind == MOTE_PERIOD_FRAME && batch->definition->leads_to_events)
            return (MoteHorizon){INFINITY, false};
        bool is_emptied = mote_is_emptied_by_skip(world, batch->definition);
        horizon = fmax(horizon, is_emptied ? with_descendants(&lineage, i) : with_closed_form(&lineage, batch));
    }
    /* A full cap passes its past on to the end, unless all have died by then. */
    if (lineage.fills_cap && mote_gives_birth_late(world, period, instance, horizon)) horizon = INFINITY;
    return (MoteHorizon){horizon, lineage.is_exact};
}
