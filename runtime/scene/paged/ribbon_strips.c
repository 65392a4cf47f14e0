#include "runtime/scene/paged/ribbon_strips.h"

#include "runtime/scene/emission/rate_curve.h"
#include "runtime/scene/node_path.h"

/* A ribbon strip's number reaches the GPU as a float. */
enum { RIBBON_STRIP_NUMBERS = 1 << 24 };

void mote_ribbon_strip_break(MoteRibbonStrip *ribbon_strip) {
    ribbon_strip->number = (ribbon_strip->number + 1) % RIBBON_STRIP_NUMBERS;
}

static bool has_rate(const MoteStep *step) {
    const MoteEmitterDefinition *definition = step->batch->definition;
    const MoteInstance *instance = step->instance;
    MoteSchedule schedule = mote_schedule_of(definition, instance, step->emitter);
    bool is_lull = mote_rate_seconds(schedule, (MoteSpan){step->start, step->end}) <= 0;
    double rates = (is_lull ? 0 : mote_rate_of(definition, instance, step->emitter)) +
                   mote_value(definition->rate_per_meter, instance->params);
    MoteSpan span = mote_emitting_span(schedule);
    return mote_is_emitting(definition, instance, step->emitter) && !instance->distance_culled &&
           rates * mote_quality_of(step->world, definition) > 0 && step->end > span.start && step->start < span.end;
}

static double segment_of(const MoteStep *step, MoteNode *node) {
    uint32_t tick = step->world->tick;
    if (step->batch->definition->local || !mote_node_is_moving(node, tick)) return 0;
    MotePose from = mote_node_pose_along(node, tick, step->path_from);
    MotePose to = mote_node_pose_along(node, tick, step->path_to);
    double square = 0;
    for (int i = 0; i < 3; i++) square += (to.position[i] - from.position[i]) * (to.position[i] - from.position[i]);
    return sqrt(square);
}

static bool has_jumped(const MoteEmitterBatch *batch, const MoteRibbonStrip *ribbon_strip, MoteNode *node) {
    return !batch->definition->local && mote_node_latest_jump(node) != ribbon_strip->jumped_tick;
}

void mote_ribbon_strip_advance(MoteStep *step) {
    MoteRibbonStrip *ribbon_strip = &step->emitter->ribbon_strip;
    MoteNode *node = mote_emitter_node(step->instance, step->emitter);
    double dt = step->end - step->start;
    bool flows = dt > 0 ? has_rate(step) : ribbon_strip->flows;
    if (flows != ribbon_strip->flows || has_jumped(step->batch, ribbon_strip, node)) {
        mote_ribbon_strip_break(ribbon_strip);
        ribbon_strip->arc_length = 0;
    }
    ribbon_strip->flows = flows;
    ribbon_strip->jumped_tick = mote_node_latest_jump(node);
    step->pace = dt > 0 ? hypot(segment_of(step, node) / dt, step->batch->definition->launch_speed) : 0;
    ribbon_strip->arc_length += step->pace * dt;
}

bool mote_ribbon_reaches_emitter(const MoteEmitterBatch *batch, MoteInstance *instance) {
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    const MoteEmitterDefinition *definition = batch->definition;
    return definition->is_attached && emitter->ribbon_strip.flows && emitter->page_list.pages &&
           emitter->clock <=
               mote_emitting_span(mote_schedule_of(definition, instance, emitter)).end + MOTE_TIME_SLACK &&
           !has_jumped(batch, &emitter->ribbon_strip, mote_emitter_node(instance, emitter));
}
