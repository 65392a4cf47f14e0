#include "runtime/scene/budget/child_quota.h"

#include "runtime/scene/budget/usage.h"

/* An emitter first claims this many frames of children at its recent pace. What is left is shared evenly, and each
 * round passes on what the emitters that want less have left over. */
enum { CLAIMED_FRAMES = 4, ROUNDS = 3 };

/* Children that may never be born must leave memory for other births. */
static const double SPARE_SHARE = 0.5;

static const double OVER_BUDGET_SHARE = 0.75;

/* The bound on one emitter's children, as a share of its budget's room. */
typedef struct Demand {
    MoteBudget *budget;
    MoteChildState *child_state;
    MoteQuota each; /* for one child */
    double wanted, claimed;
} Demand;

static Demand demand_of(MoteBudget *budget, const MoteEmitterBatch *batch, MoteChildState *child_state) {
    double particles = budget->most.particles - mote_budget_particles(budget);
    double bytes = (budget->most.bytes - mote_budget_bytes(budget) + budget->held.spare_bytes) * SPARE_SHARE;
    double by_count = 1 / fmax(particles, 1);
    double by_memory = mote_pages_cost(batch->definition, 1) / PAGE_SLOTS / fmax(bytes, 1);
    double share = fmax(by_count, by_memory);
    return (Demand){budget,
                    child_state,
                    {share, by_memory > by_count},
                    child_state->expected * share,
                    fmin(child_state->expected, CLAIMED_FRAMES * child_state->pace) * share};
}

typedef double Visitor(const Demand *demand);

/* Gives the sum of what it gives. */
static double visit_demands(const MoteWorld *world, uint32_t number, Visitor *visit) {
    double sum = 0;
    MOTE_FOR_BATCHES(world, effect, batch) {
        if (!effect->has_triggers || number >= effect->steps || !mote_may_be_charged(world, effect)) break;
        for (const MoteInstance *instance = effect->oldest; batch->child_states && instance;
             instance = instance->newer) {
            MoteChildState *child_state = batch->emitters.items[instance->row].child_state;
            MoteBudget *budget = child_state && child_state->expected > 0 ? mote_budget_of(world, instance) : NULL;
            if (!budget) continue;
            Demand demand = demand_of(budget, batch, child_state);
            sum += visit(&demand);
        }
    }
    return sum;
}

/* Returns 1 if the budget must cut any bound. */
static double add_demand(const Demand *demand) {
    MoteSharing *sharing = &demand->budget->sharing;
    sharing->wanted += demand->wanted;
    sharing->claimed += demand->claimed;
    return sharing->wanted > 1 || demand->budget->passed;
}

static double try_level(const Demand *demand) {
    MoteSharing *sharing = &demand->budget->sharing;
    double more = demand->wanted - demand->claimed;
    if (more <= sharing->level) {
        sharing->granted += more;
    } else {
        sharing->wanting++;
    }
    return 0;
}

static void raise_level(MoteSharing *sharing) {
    if (sharing->wanting > 0) sharing->level = fmax(0, 1 - sharing->claimed - sharing->granted) / sharing->wanting;
    sharing->granted = sharing->wanting = 0;
}

/* Returns 1 if it cuts the bound. A quota is at least one child, or no readback could show that it was too little. */
static double cut(const Demand *demand) {
    const MoteSharing *sharing = &demand->budget->sharing;
    MoteChildState *child_state = demand->child_state;
    double share = demand->claimed / fmax(sharing->claimed, 1) + sharing->level;
    if (!demand->budget->passed && (sharing->wanted <= 1 || share >= demand->wanted)) return 0;
    double expected = child_state->expected;
    child_state->expected = demand->budget->passed ? 0 : fmax(1, floor(share / demand->each.share + 1e-6));
    if (child_state->expected < expected) child_state->quota = demand->each;
    return 1;
}

void mote_quotas_cut(MoteWorld *world, uint32_t number) {
    if (!world->budgets.count) return;
    MOTE_FOR_BUDGETS(world, budget) budget->sharing = (MoteSharing){0};
    if (visit_demands(world, number, add_demand) == 0) return;
    for (int round = 0; round < ROUNDS; round++) {
        visit_demands(world, number, try_level);
        MOTE_FOR_BUDGETS(world, budget) raise_level(&budget->sharing);
    }
    visit_demands(world, number, cut);
}

uint32_t mote_quota_pages(MoteWorld *world, const MoteEmitterBatch *batch, const MoteInstance *instance, uint32_t least,
                          uint32_t wanted) {
    MoteBudget *budget = mote_budget_of(world, instance);
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    uint32_t has = emitter->child_state->page_reserve.pages.count;
    if (!budget || wanted <= has) return wanted;
    double affordable = (budget->most.bytes - mote_budget_bytes(budget)) / mote_pages_cost(batch->definition, 1);
    uint32_t more = (uint32_t)fmin(wanted - has, fmax(0, affordable));
    if (has + more < least) mote_budget_exceed(world, budget, MOTE_LIMIT_GPU_MEMORY, instance->effect->handle);
    double pages = mote_emitter_pages(emitter);
    budget->held.page_bytes +=
        mote_pages_cost(batch->definition, pages + more) - mote_pages_cost(batch->definition, pages);
    return has + more;
}

void mote_quota_exhausted(MoteWorld *world, const MoteInstance *instance, MoteQuota quota) {
    MoteBudget *budget = mote_budget_of(world, instance);
    if (!budget) return;
    budget->exhausted += quota.share;
    if (budget->exhausted < OVER_BUDGET_SHARE) return;
    mote_budget_exceed(world, budget, quota.of_memory ? MOTE_LIMIT_GPU_MEMORY : MOTE_LIMIT_PARTICLES,
                       instance->effect->handle);
}
