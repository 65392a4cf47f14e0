#include "runtime/scene/paged/child_bounds.h"

#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/budget/child_quota.h"

/* A row's children in the frames that are not yet reported. Where the definition bounds them, they may reach FLOOD.
 * Where it cannot, an emitter's instances share GUESS. Both give way to PACE_MARGIN times what recent frames have had.
 */
enum { FLOOD = 1 << 23, GUESS = 1 << 18, LEAST_GUESS = 1024, GUESS_FOR_EACH = 4, PACE_MARGIN = 8, MOST = 1 << 28 };

/* The steps that are not yet reported. */
typedef struct Window {
    double steps, seconds;
} Window;

static Window window_of(const MoteKin *kin) {
    Window window = {0};
    for (int i = 0; i < MOTE_REPORT_LAG; i++) {
        window.steps += kin->spells[i].steps;
        window.seconds += kin->spells[i].seconds;
    }
    return window;
}

static double children_for_each(const MoteOutlet *outlet, const MoteParam *params, Window window) {
    double children = 0;
    for (uint32_t i = 0; i < outlet->yields.count; i++) {
        MoteYield yield = outlet->yields.items[i];
        double count = mote_value(yield.count, params);
        count = yield.when == MOTE_EACH_SECOND ? count * window.seconds : fmin(count, MAX_BROOD);
        children += ceil(count) * (yield.when == MOTE_EACH_STEP ? window.steps : 1);
    }
    return children;
}

static double guess(const MoteInstance *instance, const MoteOutlet *outlet, double parents) {
    const MoteEffect *effect = instance->effect;
    double share = (double)GUESS / (effect->rows.count - effect->free_rows.count);
    double pace = mote_emitter_of(instance, (uint32_t)outlet->target)->kin->pace;
    return fmax(fmax(share, LEAST_GUESS), fmax(GUESS_FOR_EACH * parents, PACE_MARGIN * pace));
}

/* Adds a generation to what each emitter expects, and gives whether that changed any. */
static bool add_generation(const MoteInstance *instance, double steps) {
    const MoteEffect *effect = instance->effect;
    for (uint32_t i = 0; i < mote_group_count(effect); i++) {
        const MoteEmitterDefinition *definition = effect->groups[i].definition;
        const MoteKin *kin = mote_emitter_of(instance, i)->kin;
        double parents = kin ? mote_kin_known(kin) + kin->expected : 0;
        for (uint32_t n = 0; n < mote_child_outlets(definition) && parents > 0; n++) {
            const MoteOutlet *outlet = &definition->outlets.items[n];
            double need = parents * children_for_each(outlet, instance->params, window_of(kin));
            if (outlet->is_open) need += guess(instance, outlet, parents);
            mote_emitter_of(instance, (uint32_t)outlet->target)->kin->need += need;
        }
    }
    bool changed = false;
    for (uint32_t i = 0; i < mote_group_count(effect); i++) {
        MoteKin *kin = mote_emitter_of(instance, i)->kin;
        if (!kin) continue;
        double room = mote_capacity(effect->groups[i].definition, instance->params) * steps;
        double expected = floor(fmin(fmin(kin->need, room), fmin(fmax(FLOOD, PACE_MARGIN * kin->pace), MOST)));
        changed |= expected != kin->expected;
        kin->expected = expected;
        kin->need = 0;
    }
    return changed;
}

/* Gives the total. A child's first step is the one after its birth, so each step can add one generation. */
static double expect(const MoteInstance *instance) {
    double steps = 0;
    bool moves = false;
    for (uint32_t i = 0; i < mote_group_count(instance->effect); i++) {
        MoteKin *kin = mote_emitter_of(instance, i)->kin;
        if (!kin) continue;
        kin->expected = 0;
        kin->ration = (MoteRation){0};
        kin->most = kin->children;
        steps = fmax(steps, window_of(kin).steps);
        moves |= kin->moves;
    }
    for (int generation = 0; moves && generation < steps && add_generation(instance, steps);) generation++;
    double total = 0;
    for (uint32_t i = 0; i < mote_group_count(instance->effect); i++) {
        const MoteKin *kin = mote_emitter_of(instance, i)->kin;
        total += kin ? kin->expected : 0;
    }
    return total;
}

/* Near the emitter's newest particles, or null if it has none. */
static const int *origin_of(MoteInstance *instance, uint32_t index) {
    const MoteGroup *group = &instance->effect->groups[index];
    const MoteEmitter *emitter = mote_emitter_of(instance, index);
    if (group->definition->local) return mote_node_frame(mote_emitter_node(instance, emitter))->origin;
    if (emitter->kin && emitter->kin->nursery.pages.count) return emitter->kin->header.origin;
    return emitter->chain.pages ? mote_pool_page(&group->batch.pool, emitter->chain.last)->header.origin : NULL;
}

/* Where the first of its parents that has particles has them. */
static const int *parents_origin(MoteInstance *instance, uint32_t child) {
    for (uint32_t i = 0; i < mote_group_count(instance->effect); i++) {
        const MoteEmitterDefinition *definition = instance->effect->groups[i].definition;
        for (uint32_t n = 0; n < mote_child_outlets(definition); n++) {
            const int *origin = definition->outlets.items[n].target == (int32_t)child ? origin_of(instance, i) : NULL;
            if (origin) return origin;
        }
    }
    return mote_node_frame(mote_emitter_node(instance, mote_emitter_of(instance, child)))->origin;
}

static void offer(MoteWorld *world, MoteInstance *instance, double share) {
    for (uint32_t i = 0; i < mote_group_count(instance->effect); i++) {
        MoteKin *kin = mote_emitter_of(instance, i)->kin;
        if (!kin) continue;
        kin->expected = floor(kin->expected * share);
        if (kin->expected > 0 &&
            mote_kin_offer(world, &instance->effect->groups[i], instance, parents_origin(instance, i)) != MOTE_OK)
            mote_effect_note_trouble(instance->effect);
    }
}

static double promised_in(const MoteWorld *world) {
    double promised = 0;
    MOTE_FOR_GROUPS(world, effect, group) {
        for (uint32_t row = 0; group->kin && row < effect->rows.count; row++) {
            const MoteKin *kin = group->emitters.items[row].kin;
            promised += kin ? mote_kin_promised(kin) : 0;
        }
    }
    return promised;
}

static MoteInstance *first_to_step(const MoteEffect *effect, uint32_t number) {
    return effect->has_triggers && number < effect->steps ? effect->oldest : NULL;
}

void mote_forecast_children(MoteWorld *world, uint32_t number) {
    double total = 0;
    for (uint32_t i = 0; i < world->effects.count; i++) {
        for (MoteInstance *each = first_to_step(world->effects.items[i], number); each; each = each->newer)
            total += expect(each);
    }
    total -= mote_rations_cut(world, number);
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
