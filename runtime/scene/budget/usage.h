/* Measures the usage of budgets, and refuses whatever would take one past a limit. Nothing here waits for the GPU. */
#pragma once

#include "runtime/scene/budget/budget.h"
#include "runtime/scene/paged/births.h"

/* The GPU memory that an emitter takes for this many pages, with the room for what their particles may fire. */
double mote_pages_cost(const MoteEmitterDefinition *definition, double pages);

/* A bound on its living, but for children that are not yet reported. */
static inline double mote_budget_particles(const MoteBudget *budget) {
    return fmin(budget->held.slots, budget->born - budget->lost) + budget->held.stateless;
}

static inline double mote_budget_bytes(const MoteBudget *budget) {
    return budget->held.page_bytes + budget->asset_bytes + budget->shadow_bytes;
}

/* Finds which are past a limit already. Call before each step, and before stateless emitters are listed. */
void mote_budgets_measure(MoteWorld *world);

MoteUsage mote_budget_usage(MoteWorld *world, MoteBudget *budget);

/* GL. Ends the particles that would exceed their budgets once a new definition gave them more columns. Call it
 * before they migrate. */
void mote_effect_shed_over_budget(MoteWorld *world, const MoteEffect *effect);

/* Keeps a batch's pool from growing ahead of what its instances' budgets allow. Call it before the batch takes pages.
 */
void mote_emitter_batch_limit_growth(const MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch);

/* The rest are for a step that has a budget. A function that returns false has marked the budget as exceeded. */

/* As `mote_page_list_expire`. */
void mote_charge_expire(const MoteStep *step, double clock);

/* Whether there is room for this many births. Those past the `unfilled` part of a capacity add no particles. */
bool mote_charge_allows(const MoteStep *step, double births, double unfilled);

/* Refuses a prewarm at its start, if its rate alone would pass a limit by its end. */
void mote_charge_foresee(const MoteStep *step, double seconds);

/* Pays for one more page. */
bool mote_charge_page(const MoteStep *step);

/* Pays for the time that a burst takes, even if none of its particles outlives the step. */
bool mote_charge_burst(const MoteStep *step);
