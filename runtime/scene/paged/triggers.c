#include "runtime/scene/paged/triggers.h"

#include "runtime/scene/events.h"
#include "runtime/scene/paged/child_state.h"

MoteStatus mote_triggers_prepare(MoteWorld *world, const MoteEffect *effect, MoteGroup *group) {
    MoteOutbox *outbox = &group->batch.outbox;
    double particles = 0;
    outbox->order.count = 0;
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        const MoteEmitter *emitter = &group->emitters.items[row];
        MoteKin *kin = emitter->kin;
        if (!kin) continue;
        kin->first_position = outbox->order.count;
        if (kin->moves) {
            MOTE_TRY(mote_outbox_list(outbox, &group->batch.pool, &emitter->chain, &kin->nursery));
            particles += mote_kin_known(kin) + mote_kin_promised(kin);
        }
        kin->end_position = outbox->order.count;
    }
    if (outbox->order.count == 0) return MOTE_OK;

    const MoteEmitterDefinition *definition = group->definition;
    uint32_t records[MAX_OUTLETS];
    for (uint32_t n = 0; n < definition->outlets.count; n++) records[n] = mote_outlet_records(definition, n, particles);
    return mote_outbox_open(&world->gpu, outbox, records, definition->outlets.count);
}

static MoteStatus add_litter(MoteWorld *world, const MoteKin *parents, const MoteInstance *instance, uint32_t target) {
    const MoteEmitter *emitter = mote_emitter_of(instance, target);
    MoteKin *kin = emitter->kin;
    bool offered = mote_kin_spell(kin, world->frame)->offered && kin->nursery.pages.count;
    MoteLitter litter = {
        .page = kin->header,
        .first_position = parents->first_position,
        .end_position = parents->end_position,
        .most = kin->most,
        .capacity =
            (uint32_t)fmin(mote_capacity(instance->effect->groups[target].definition, instance->params), UINT32_MAX),
        .closes = offered && kin->must_close,
        .id = emitter->next_id,
    };
    litter.page.row = instance->row;
    kin->must_close &= !offered;
    return mote_litters_add(&world->litters, litter, &kin->nursery);
}

static MoteStatus deliver_children(MoteWorld *world, const MoteEffect *effect, MoteGroup *group, uint32_t outlet) {
    uint32_t target = (uint32_t)group->definition->outlets.items[outlet].target;
    world->litters.litters.count = world->litters.entries.count = 0;
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        const MoteKin *parents = group->emitters.items[row].kin;
        if (parents && parents->end_position > parents->first_position)
            MOTE_TRY(add_litter(world, parents, effect->rows.items[row], target));
    }
    return mote_litters_deliver(&world->gpu, &world->litters, &group->batch.outbox, outlet,
                                &effect->groups[target].batch);
}

MoteStatus mote_triggers_deliver(MoteWorld *world, const MoteEffect *effect, MoteGroup *group, bool tells_events) {
    if (group->batch.outbox.order.count == 0) return MOTE_OK;
    uint32_t children = mote_child_outlets(group->definition);
    for (uint32_t outlet = 0; outlet < children; outlet++) MOTE_TRY(deliver_children(world, effect, group, outlet));
    bool has_events = children < group->definition->outlets.count;
    return has_events && tells_events ? mote_events_post(world, effect, &group->batch.outbox) : MOTE_OK;
}
