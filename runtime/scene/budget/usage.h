/* Measures what accounts hold, and refuses what would take one past a limit. Nothing here waits for the GPU. */
#pragma once

#include "runtime/scene/budget/budget.h"
#include "runtime/scene/paged/births.h"

/* The GPU memory that an emitter takes for this many pages, with the room for what their particles may fire. */
double mote_pages_cost(const MoteEmitterDefinition *definition, double pages);

/* A bound on its living, but for children that are not yet reported. */
static inline double mote_account_particles(const MoteAccount *account) {
    return fmin(account->held.slots, account->born - account->lost) + account->held.stateless;
}

static inline double mote_account_bytes(const MoteAccount *account) {
    return account->held.page_bytes + account->asset_bytes;
}

/* Finds which are past a limit already. Call before each step, and before stateless emitters are listed. */
void mote_accounts_measure(MoteWorld *world);

MoteUsage mote_account_usage(MoteWorld *world, MoteAccount *account);

/* GL. Ends the particles of a new definition that their accounts cannot pay to widen. Call before they migrate. */
void mote_effect_shed_overspent(MoteWorld *world, const MoteEffect *effect);

/* Keeps a group's pool from growing ahead of what its effect's account could pay for. Call before it takes pages. */
void mote_group_limit_growth(const MoteWorld *world, const MoteEffect *effect, MoteGroup *group);

/* The rest are for a step that has an account. Those that give false have left it overspent. */

/* As `mote_chain_expire`. */
void mote_spend_expire(const MoteStep *step, double clock);

/* Whether there is room for this many births. Those past the `unfilled` part of a capacity add no particles. */
bool mote_spend_allows(const MoteStep *step, double births, double unfilled);

/* Refuses a prewarm at its start, if its rate alone would pass a limit by its end. */
void mote_spend_foresee(const MoteStep *step, double seconds);

/* Pays for one more page. */
bool mote_spend_page(const MoteStep *step);

/* Pays for the time that a burst takes, even if none of its particles outlives the step. */
bool mote_spend_burst(const MoteStep *step);
