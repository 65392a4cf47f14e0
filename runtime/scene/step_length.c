#include "runtime/scene/step_length.h"

#include "runtime/scene/emission/schedule.h"
#include "runtime/scene/instance.h"
#include "runtime/scene/paged/child_state.h"

static const double SHORTEST_STEP = 1e-3;

/* A chain that has an end falls behind by at most a step for each generation, and catches up when it ends. */
static const double SHORTEST_STEP_FOR_CHAINS = 1.0 / 240;

/* In a longer period, the counts at its start do not show whether a cap will be reached. */
static const double FORESEEABLE = 0.25;

/* Where lifetimes spread down to nothing, under 0.5% of the living are born and die within a step of this share of
 * the mean. */
static const double SHARE_OF_MEAN_LIFE = 1.0 / 8;

static double mean_life(const MoteEmitterDefinition *definition, const MoteParam *params) {
    double sum = 0;
    for (uint32_t i = 0; i < definition->lifetimes.count; i++)
        sum += mote_value(definition->lifetimes.items[i], params);
    return sum / definition->lifetimes.count;
}

static bool is_near_cap(const MoteWorld *world, const MoteEmitterBatch *batch, const MoteInstance *instance,
                        double seconds) {
    if (seconds > FORESEEABLE) return true;
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    double births = mote_rate_of(batch->definition, instance, emitter) * seconds;
    return 2 * (mote_emitter_most_living(emitter) + births) > mote_capacity(batch->definition, instance->params) ||
           2 * (world->born - world->lost + world->promised + births) > world->options.max_particles;
}

/* A step's births are tested against a cap together, so one that died within the step would take another's room. */
static double for_cap(const MoteWorld *world, const MoteEmitterBatch *batch, const MoteInstance *instance,
                      double seconds) {
    const MoteEmitterDefinition *definition = batch->definition;
    if (!mote_has_capacity(definition) && isinf(world->options.max_particles)) return INFINITY;
    double shortest = mote_shortest_life(definition, instance->params);
    if (shortest >= MOTE_LONGEST_STEP || !is_near_cap(world, batch, instance, seconds)) return INFINITY;
    return fmax(fmax(shortest, mean_life(definition, instance->params) * SHARE_OF_MEAN_LIFE), SHORTEST_STEP);
}

/* A step makes one generation, so it must be no longer than the life of a child that has children. */
static double for_generations(const MoteEmitterBatch *batch, const MoteInstance *instance) {
    const MoteEmitterDefinition *definition = batch->definition;
    if (!definition->pipeline.has_parents || mote_child_channels(definition) == 0) return INFINITY;
    const MoteChildState *child_state = batch->emitters.items[instance->row].child_state;
    double life = mean_life(definition, instance->params);
    if (life >= MOTE_LONGEST_STEP || (child_state && mote_instance_finished(instance))) return INFINITY;
    if (definition->feeds_itself && life < SHORTEST_STEP * (1 - 1e-6) && child_state && child_state->living > 0) {
        mote_describe_failure(MOTE_BAD_ARGUMENT, "feeds itself with lives of %g s, and a step is at least %g s", life,
                              SHORTEST_STEP);
        mote_effect_set_time_error(instance->effect);
    }
    return fmax(life, definition->feeds_itself ? SHORTEST_STEP : SHORTEST_STEP_FOR_CHAINS);
}

double mote_step_length(const MoteWorld *world, const MoteEmitterBatch *batch, const MoteInstance *instance,
                        double seconds) {
    double by_cap = for_cap(world, batch, instance, seconds);
    double by_generations = for_generations(batch, instance);
    return MOTE_MIN(MOTE_LONGEST_STEP, MOTE_MIN(by_cap, by_generations));
}
