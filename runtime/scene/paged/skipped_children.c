#include "runtime/scene/paged/skipped_children.h"

#include "runtime/scene/emitter.h"
#include "runtime/scene/paged/child_state.h"

/* Particles that are still to pass their children on, by emitter. They wrap, as ids do. */
typedef struct Skipped {
    uint32_t births[MOTE_MAX_EMITTERS];
} Skipped;

bool mote_children_are_countable(const MoteEmitterDefinition *definition, const MoteParam *params, bool has_living) {
    for (uint32_t n = 0; n < mote_child_channels(definition); n++) {
        const MoteTriggerChannel *channel = &definition->channels.items[n];
        if (channel->varies || definition->init_kills) return false;
        for (uint32_t i = 0; i < channel->child_limits.count; i++) {
            MoteChildLimit limit = channel->child_limits.items[i];
            double count = mote_value(limit.count, params);
            /* The CPU cannot tell which of the living have yet to take their first step. */
            if (count != floor(count) || (has_living && limit.when == MOTE_AT_BIRTH)) return false;
        }
    }
    return true;
}

static void add_children(Skipped *skipped, const MoteInstance *instance, const MoteEmitterDefinition *definition,
                         uint32_t births, uint32_t deaths) {
    for (uint32_t n = 0; n < mote_child_channels(definition); n++) {
        const MoteTriggerChannel *channel = &definition->channels.items[n];
        for (uint32_t i = 0; i < channel->child_limits.count && !channel->varies; i++) {
            MoteChildLimit limit = channel->child_limits.items[i];
            uint32_t each = (uint32_t)fmin(mote_value(limit.count, instance->params), UINT32_MAX);
            uint32_t children = each * (limit.when == MOTE_AT_BIRTH ? births : deaths);
            skipped->births[channel->target] += children;
            mote_emitter_of(instance, (uint32_t)channel->target)->next_id += children;
        }
    }
}

/* No time is skipped while an emitter feeds itself, so each pass goes at least one generation further. */
static void skip_generations(const MoteEmitterBatch *batch, const MoteInstance *instance, uint32_t births,
                             uint32_t deaths) {
    if (deaths == 0 || mote_child_channels(batch->definition) == 0) return;
    Skipped skipped = {0};
    add_children(&skipped, instance, batch->definition, births, deaths);
    uint32_t emitters = mote_emitter_batch_count(instance->effect);
    bool has_more = true;
    for (uint32_t pass = 0; has_more && pass < emitters; pass++) {
        has_more = false;
        for (uint32_t i = 0; i < emitters; i++) {
            uint32_t count = skipped.births[i];
            if (count == 0) continue;
            skipped.births[i] = 0;
            add_children(&skipped, instance, instance->effect->batches[i].definition, count, count);
            has_more = true;
        }
    }
}

MoteStatus mote_skip_living(MoteWorld *world, MoteEmitterBatch *batch, const MoteInstance *instance) {
    MoteEmitter *emitter = &batch->emitters.items[instance->row];
    if (emitter->child_state && mote_emitter_pages(emitter)) {
        uint32_t counters[COUNTER_WORDS];
        MOTE_TRY(mote_counts_read(&world->gpu, &world->shared.counts, emitter->counters, counters));
        /* Those that are not yet reported have taken ids too. */
        emitter->child_state->children = counters[COUNTER_CHILDREN];
        skip_generations(batch, instance, 0, counters[COUNTER_LIVING]);
    }
    mote_emitter_empty(world, batch, instance->row);
    return MOTE_OK;
}

void mote_skip_descendants(const MoteEmitterBatch *batch, const MoteInstance *instance, uint32_t births) {
    skip_generations(batch, instance, births, births);
}
