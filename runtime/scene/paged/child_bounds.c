#include "runtime/scene/paged/child_bounds.h"

#include "runtime/scene/budget/child_quota.h"
#include "runtime/scene/paged/child_state.h"

/* A row's children in the frames that are not yet reported. Where the definition bounds them, they may reach FLOOD.
 * Where it cannot, an emitter's instances share GUESS. Both give way to PACE_MARGIN times what recent frames have had.
 */
enum { FLOOD = 1 << 23, GUESS = 1 << 18, LEAST_GUESS = 1024, GUESS_FOR_EACH = 4, PACE_MARGIN = 8, MOST = 1 << 28 };

/* The steps that are not yet reported. */
typedef struct Window {
    double steps, seconds;
} Window;

static Window window_of(const MoteChildState *child_state) {
    Window window = {0};
    for (int i = 0; i < MOTE_READBACK_LAG; i++) {
        window.steps += child_state->frames_in_flight[i].steps;
        window.seconds += child_state->frames_in_flight[i].seconds;
    }
    return window;
}

static double children_for_each(const MoteTriggerChannel *channel, const MoteParam *params, Window window) {
    double children = 0;
    for (uint32_t i = 0; i < channel->child_limits.count; i++) {
        MoteChildLimit child_limit = channel->child_limits.items[i];
        double count = mote_value(child_limit.count, params);
        count = child_limit.when == MOTE_EACH_SECOND ? count * window.seconds : fmin(count, MAX_CHILDREN_PER_TRIGGER);
        children += ceil(count) * (child_limit.when == MOTE_EACH_STEP ? window.steps : 1);
    }
    return children;
}

static double guess(const MoteInstance *instance, const MoteTriggerChannel *channel, double parents) {
    const MoteEffect *effect = instance->effect;
    double share = (double)GUESS / (effect->rows.count - effect->free_rows.count);
    double pace = mote_emitter_of(instance, (uint32_t)channel->target)->child_state->pace;
    return fmax(fmax(share, LEAST_GUESS), fmax(GUESS_FOR_EACH * parents, PACE_MARGIN * pace));
}

/* Adds a generation to what each emitter expects, and gives whether that changed any. */
static bool add_generation(const MoteInstance *instance, double steps) {
    const MoteEffect *effect = instance->effect;
    for (uint32_t i = 0; i < mote_emitter_batch_count(effect); i++) {
        const MoteEmitterDefinition *definition = effect->batches[i].definition;
        const MoteChildState *child_state = mote_emitter_of(instance, i)->child_state;
        double parents = child_state ? mote_child_state_known(child_state) + child_state->expected : 0;
        for (uint32_t n = 0; n < mote_child_channels(definition) && parents > 0; n++) {
            const MoteTriggerChannel *channel = &definition->channels.items[n];
            double need = parents * children_for_each(channel, instance->params, window_of(child_state));
            if (channel->is_open) need += guess(instance, channel, parents);
            mote_emitter_of(instance, (uint32_t)channel->target)->child_state->need += need;
        }
    }
    bool changed = false;
    for (uint32_t i = 0; i < mote_emitter_batch_count(effect); i++) {
        MoteChildState *child_state = mote_emitter_of(instance, i)->child_state;
        if (!child_state) continue;
        double room = mote_capacity(effect->batches[i].definition, instance->params) * steps;
        double expected =
            floor(fmin(fmin(child_state->need, room), fmin(fmax(FLOOD, PACE_MARGIN * child_state->pace), MOST)));
        changed |= expected != child_state->expected;
        child_state->expected = expected;
        child_state->need = 0;
    }
    return changed;
}

/* Gives the total. A child's first step is the one after its birth, so each step can add one generation. */
static double expect(const MoteInstance *instance) {
    double steps = 0;
    bool moves = false;
    for (uint32_t i = 0; i < mote_emitter_batch_count(instance->effect); i++) {
        MoteChildState *child_state = mote_emitter_of(instance, i)->child_state;
        if (!child_state) continue;
        child_state->expected = 0;
        child_state->quota = (MoteQuota){0};
        child_state->most = child_state->children;
        steps = fmax(steps, window_of(child_state).steps);
        moves |= mote_emitter_of(instance, i)->moves;
    }
    for (int generation = 0; moves && generation < steps && add_generation(instance, steps);) generation++;
    double total = 0;
    for (uint32_t i = 0; i < mote_emitter_batch_count(instance->effect); i++) {
        const MoteChildState *child_state = mote_emitter_of(instance, i)->child_state;
        total += child_state ? child_state->expected : 0;
    }
    return total;
}

/* Near the emitter's newest particles, or null if it has none. */
static const int *origin_of(MoteInstance *instance, uint32_t index) {
    const MoteEmitterBatch *batch = &instance->effect->batches[index];
    const MoteEmitter *emitter = mote_emitter_of(instance, index);
    if (batch->definition->local) return mote_node_frame(mote_emitter_node(instance, emitter))->origin;
    if (emitter->child_state && emitter->child_state->page_reserve.pages.count)
        return emitter->child_state->header.origin;
    return emitter->page_list.pages ? mote_pool_page(batch->gpu_batch.pool, emitter->page_list.last)->header.origin
                                    : NULL;
}

/* Where the first of its parents that has particles has them. */
static const int *parents_origin(MoteInstance *instance, uint32_t child) {
    for (uint32_t i = 0; i < mote_emitter_batch_count(instance->effect); i++) {
        const MoteEmitterDefinition *definition = instance->effect->batches[i].definition;
        for (uint32_t n = 0; n < mote_child_channels(definition); n++) {
            const int *origin = definition->channels.items[n].target == (int32_t)child ? origin_of(instance, i) : NULL;
            if (origin) return origin;
        }
    }
    return mote_node_frame(mote_emitter_node(instance, mote_emitter_of(instance, child)))->origin;
}

static void offer(MoteWorld *world, MoteInstance *instance, double share) {
    for (uint32_t i = 0; i < mote_emitter_batch_count(instance->effect); i++) {
        MoteChildState *child_state = mote_emitter_of(instance, i)->child_state;
        if (!child_state) continue;
        child_state->expected = floor(child_state->expected * share);
        if (child_state->expected > 0 && mote_child_state_reserve(world, &instance->effect->batches[i], instance,
                                                                  parents_origin(instance, i)) != MOTE_OK)
            mote_effect_set_pending_error(instance->effect);
    }
}

static double promised_in(const MoteWorld *world) {
    double promised = 0;
    MOTE_FOR_BATCHES(world, effect, batch) {
        for (uint32_t row = 0; batch->child_states && row < effect->rows.count; row++) {
            const MoteChildState *child_state = batch->emitters.items[row].child_state;
            promised += child_state ? mote_child_state_promised(child_state) : 0;
        }
    }
    return promised;
}

static MoteInstance *first_to_step(const MoteEffect *effect, uint32_t number) {
    return effect->has_triggers && number < effect->steps ? effect->oldest : NULL;
}

void mote_bound_children(MoteWorld *world, uint32_t number) {
    double total = 0;
    for (uint32_t i = 0; i < world->effects.count; i++) {
        for (MoteInstance *each = first_to_step(world->effects.items[i], number); each; each = each->newer)
            total += expect(each);
    }
    total -= mote_quotas_cut(world, number);
    /* What children are allowed, other births cannot have. So under `max_particles` they get half of what is left, and
     * no more than fits beside what they may have had already. */
    double left = world->options.max_particles - (world->born - world->lost);
    double room = fmin(left / 2, left - world->promised);
    double share = total > 0 ? fmin(1, fmax(0, room / total)) : 1;
    for (uint32_t i = 0; i < world->effects.count; i++) {
        for (MoteInstance *each = first_to_step(world->effects.items[i], number); each; each = each->newer)
            offer(world, each, share);
    }
    if (isfinite(world->options.max_particles)) world->promised = promised_in(world);
}
