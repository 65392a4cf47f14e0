#include "runtime/scene/paged/ribbon_strips.h"

#include "runtime/scene/emission/schedule.h"

/* A strand's number travels as a float. */
enum { STRAND_NUMBERS = 1 << 24 };

void mote_strand_break(MoteStrand *strand) { strand->number = (strand->number + 1) % STRAND_NUMBERS; }

static bool has_rate(const MoteStep *step) {
    const MoteEmitterDefinition *definition = step->group->definition;
    const MoteInstance *instance = step->instance;
    double rates =
        mote_rate_of(definition, instance, step->emitter) + mote_value(definition->rate_per_meter, instance->params);
    MoteSpan span = mote_emitting_span(definition, instance->params);
    return mote_is_emitting(definition, instance, step->emitter) && !instance->dormant &&
           rates * step->world->quality > 0 && step->end > span.start && step->start < span.end;
}

static double travel_of(const MoteStep *step, MoteNode *node) {
    uint32_t tick = step->world->tick;
    if (step->group->definition->local || !mote_node_is_moving(node, tick)) return 0;
    MotePose from = mote_node_pose_along(node, tick, step->path_from);
    MotePose to = mote_node_pose_along(node, tick, step->path_to);
    double square = 0;
    for (int i = 0; i < 3; i++) square += (to.position[i] - from.position[i]) * (to.position[i] - from.position[i]);
    return sqrt(square);
}

static uint32_t latest_jump(const MoteNode *node) {
    uint32_t tick = 0;
    for (; node; node = node->parent) tick = MOTE_MAX(tick, node->jumped_tick);
    return tick;
}

static bool has_jumped(const MoteGroup *group, const MoteStrand *strand, const MoteNode *node) {
    return !group->definition->local && latest_jump(node) != strand->jumped_tick;
}

void mote_strand_advance(MoteStep *step) {
    MoteStrand *strand = &step->emitter->strand;
    MoteNode *node = mote_emitter_node(step->instance, step->emitter);
    double dt = step->end - step->start;
    bool flows = dt > 0 ? has_rate(step) : strand->flows;
    if (flows != strand->flows || has_jumped(step->group, strand, node)) {
        mote_strand_break(strand);
        strand->mileage = 0;
    }
    strand->flows = flows;
    strand->jumped_tick = latest_jump(node);
    step->pace = dt > 0 ? hypot(travel_of(step, node) / dt, step->group->definition->launch_speed) : 0;
    strand->mileage += step->pace * dt;
}

static bool reaches_emitter(const MoteGroup *group, MoteInstance *instance, const MoteEmitter *emitter) {
    const MoteEmitterDefinition *definition = group->definition;
    return definition->is_attached && emitter->strand.flows && emitter->chain.pages &&
           emitter->clock <= mote_emitting_span(definition, instance->params).end + MOTE_TIME_SLACK &&
           !has_jumped(group, &emitter->strand, mote_emitter_node(instance, emitter));
}

uint32_t mote_strand_list(const MoteGroup *group, MoteInstance *instance, const uint32_t *pages, uint32_t count,
                          MoteReach *reaches) {
    const MoteEmitter *emitter = &group->emitters.items[instance->row];
    for (uint32_t i = 0; i < count; i++) reaches[i] = (MoteReach){.page = pages[i]};
    if (reaches_emitter(group, instance, emitter)) {
        reaches[count++] =
            (MoteReach){emitter->chain.last, 0, true, emitter->strand.number, (float)emitter->strand.mileage};
    }
    if (count) reaches[0].count = count;
    return count;
}
