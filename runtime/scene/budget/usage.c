#include "runtime/scene/budget/usage.h"

#include "runtime/scene/emission/history.h"
#include "runtime/scene/emission/rate_curve.h"
#include "runtime/scene/emitter.h"
#include "runtime/scene/paged/child_state.h"

/* The most bursts for one budget in one frame, which take about ten milliseconds. */
enum { MAX_BURSTS = 1 << 17 };

/* A stateless run takes a page of threads to draw, however few particles it has. Beyond a number of runs that no
 * draw would notice, a budget may have one run for each RUN_PARTICLES of its limit. */
enum { FREE_RUNS = 4096, RUN_PARTICLES = 16 };

double mote_pages_cost(const MoteEmitterDefinition *definition, double pages) {
    double records = 0;
    for (uint32_t n = 0; n < definition->channels.count; n++)
        records += mote_channel_records(definition, n, pages * PAGE_SLOTS);
    return pages * (double)mote_page_bytes(definition->pipeline.stride) + records * sizeof(MoteTriggerRecord);
}

static MoteUsage stored_in(const MoteEmitterBatch *batch, const MoteInstance *instance) {
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    return (MoteUsage){mote_slots_in_use(batch, instance),
                       mote_pages_cost(batch->definition, mote_emitter_pages(emitter))};
}

static bool add_births(void *user, MotePastBirths births) {
    MoteMeasuredUsage *held = user;
    held->stateless += births.count;
    held->runs++;
    return true;
}

static void add_emitter(const MoteWorld *world, MoteBudget *budget, const MoteEmitterBatch *batch,
                        const MoteInstance *instance) {
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    MoteMeasuredUsage *held = &budget->held;
    MoteUsage usage = {0};
    if (!batch->gpu_batch.pipeline->stateless) {
        usage = stored_in(batch, instance);
        held->slots += usage.particles;
        held->page_bytes += usage.bytes;
        if (emitter->child_state)
            held->spare_bytes += usage.bytes - mote_pages_cost(batch->definition, emitter->page_list.pages);
    } else if (!budget->passed) {
        double before = held->stateless;
        mote_history_walk(batch->definition, instance, emitter, mote_quality_of(world, batch->definition), add_births,
                          held);
        usage.particles = held->stateless - before;
    }
    double share = fmax(usage.particles / (budget->most.particles + 1), usage.bytes / (budget->most.bytes + 1));
    if (share < held->greatest) return;
    held->greatest = share;
    held->greatest_effect = instance->effect->handle;
}

/* With `only`, the other budgets are left as they are. */
static void add_effects(const MoteWorld *world, const MoteBudget *only) {
    for (uint32_t i = 0; i < world->effects.count; i++) {
        const MoteEffect *effect = world->effects.items[i];
        if (!mote_may_be_charged(world, effect)) continue;
        MoteBudget *payer = mote_handles_find(&world->budgets, effect->budget);
        if (payer && payer->held.greatest == 0) payer->held.greatest_effect = effect->handle;
        for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
            MoteBudget *budget = mote_budget_of(world, instance);
            if (!budget || (only && budget != only)) continue;
            for (uint32_t n = 0; n < mote_emitter_batch_count(effect); n++)
                add_emitter(world, budget, &effect->batches[n], instance);
        }
    }
}

static bool fits(MoteWorld *world, MoteBudget *budget, MoteUsage usage, MoteHandle effect) {
    if (!(usage.particles <= budget->most.particles)) mote_budget_exceed(world, budget, MOTE_LIMIT_PARTICLES, effect);
    if (usage.bytes > budget->most.bytes) mote_budget_exceed(world, budget, MOTE_LIMIT_GPU_MEMORY, effect);
    double scale = 1 + budget->grace;
    return !mote_bars_births(budget) && usage.particles <= budget->most.particles * scale &&
           usage.bytes <= budget->most.bytes * scale;
}

void mote_budgets_measure(MoteWorld *world) {
    if (!world->budgets.count) return;
    MOTE_FOR_BUDGETS(world, budget) budget->held = (MoteMeasuredUsage){0};
    add_effects(world, NULL);
    MOTE_FOR_BUDGETS(world, budget) {
        MoteUsage usage = {mote_budget_particles(budget), mote_budget_bytes(budget)};
        usage.particles = fmax(usage.particles, (budget->held.runs - FREE_RUNS) * RUN_PARTICLES);
        fits(world, budget, usage, budget->held.greatest_effect);
    }
}

MoteUsage mote_budget_usage(MoteWorld *world, MoteBudget *budget) {
    budget->held = (MoteMeasuredUsage){0};
    add_effects(world, budget);
    double unreported = budget->held.slots + budget->held.stateless;
    return (MoteUsage){budget->blind_readbacks ? unreported : mote_budget_particles(budget), mote_budget_bytes(budget)};
}

void mote_effect_shed_over_budget(MoteWorld *world, const MoteEffect *effect) {
    if (!mote_may_be_charged(world, effect) || !effect->oldest) return;
    mote_budgets_measure(world);
    for (MoteEmitterBatch *batch = effect->batches; batch->definition; batch++) {
        if (batch->gpu_batch.pipeline->stride <= batch->gpu_batch.pool->stride) continue;
        for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
            if (mote_is_over_budget(mote_budget_of(world, instance))) mote_emitter_empty(world, batch, instance->row);
        }
    }
}

/* The most bytes that any of its instances may still take. */
static double greatest_room(const MoteWorld *world, const MoteEffect *effect) {
    double room = 0;
    for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        const MoteBudget *budget = mote_budget_of(world, instance);
        if (!budget) return INFINITY;
        room = fmax(room, budget->most.bytes - mote_budget_bytes(budget));
        if (!effect->own_budgets) break;
    }
    return room;
}

void mote_emitter_batch_limit_growth(const MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch) {
    batch->gpu_batch.pool->most_growth = 0;
    if (!mote_may_be_charged(world, effect)) return;
    double pages = greatest_room(world, effect) / mote_pages_cost(batch->definition, 1);
    batch->gpu_batch.pool->most_growth = (uint32_t)fmin(fmax(pages, 1), MOTE_SLAB_PAGES);
}

void mote_charge_expire(const MoteStep *step, double clock) {
    MoteUsage before = stored_in(step->batch, step->instance);
    mote_page_list_expire(step->batch->gpu_batch.pool, &step->emitter->page_list, clock);
    MoteUsage after = stored_in(step->batch, step->instance);
    step->budget->held.slots -= before.particles - after.particles;
    step->budget->held.page_bytes -= before.bytes - after.bytes;
}

static double cost_of_more(const MoteStep *step, double pages) {
    double has = mote_emitter_pages(step->emitter);
    return mote_pages_cost(step->batch->definition, has + pages) - mote_pages_cost(step->batch->definition, has);
}

bool mote_charge_allows(const MoteStep *step, double births, double unfilled) {
    MoteBudget *budget = step->budget;
    double stored = fmin(budget->held.slots + fmin(births, unfilled), budget->born - budget->lost + births);
    MoteUsage usage = {stored + budget->held.stateless,
                       mote_budget_bytes(budget) + cost_of_more(step, floor(births / PAGE_SLOTS))};
    return fits(step->world, budget, usage, step->instance->effect->handle);
}

void mote_charge_foresee(const MoteStep *step, double seconds) {
    const MoteEmitterDefinition *definition = step->batch->definition;
    const MoteInstance *instance = step->instance;
    /* An emitter with triggers gets readbacks during a prewarm, and they may show that most of its particles died
     * early. */
    if (definition->pipeline.stateless || instance->effect->has_triggers || instance->distance_culled) return;
    if (!mote_is_emitting(definition, instance, step->emitter)) return;
    MoteSchedule schedule = mote_schedule_of(definition, instance, step->emitter);
    MoteSpan span = mote_emitting_span(schedule);
    double start = fmax(span.start, seconds - mote_longest_life(definition, instance->params));
    double rate = mote_rate_of(definition, instance, step->emitter) * mote_quality_of(step->world, definition);
    double most = fmin(mote_capacity(definition, instance->params), step->world->options.max_particles);
    double births = floor(fmin(rate * mote_rate_seconds(schedule, (MoteSpan){start, fmin(span.end, seconds)}), most));
    mote_charge_allows(step, births, births);
}

bool mote_charge_page(const MoteStep *step) {
    double cost = cost_of_more(step, 1);
    MoteUsage usage = {0, mote_budget_bytes(step->budget) + cost};
    if (!fits(step->world, step->budget, usage, step->instance->effect->handle)) return false;
    step->budget->held.page_bytes += cost;
    return true;
}

bool mote_charge_burst(const MoteStep *step) {
    MoteBudget *budget = step->budget;
    budget->bursts += step->batch->definition->bursts.count;
    if (budget->bursts > MAX_BURSTS)
        mote_budget_exceed(step->world, budget, MOTE_LIMIT_PARTICLES, step->instance->effect->handle);
    return budget->bursts <= MAX_BURSTS && !mote_bars_births(budget);
}
