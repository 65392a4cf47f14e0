/* A budget limits the particles and GPU memory of a set of effects and instances. They name their budget by handle,
 * and its usage is measured afresh from them. Once a budget is exceeded, its emitters get no births beyond its
 * grace, and its stateless emitters are not drawn. */
#pragma once

#include "runtime/scene/effect.h"

typedef enum MoteLimit { MOTE_LIMIT_NONE, MOTE_LIMIT_PARTICLES, MOTE_LIMIT_GPU_MEMORY } MoteLimit;

typedef struct MoteUsage {
    double particles, bytes;
} MoteUsage;

/* What is measured, and then kept up to date through a step. */
typedef struct MoteMeasuredUsage {
    double slots;     /* in use, with no emitter counted past its capacity */
    double stateless; /* the births of such emitters that may be alive */
    double runs;      /* that those come in */
    double page_bytes;
    double spare_bytes; /* the part of `page_bytes` that is in page reserves */
    double greatest;    /* the share of a limit that `greatest_effect` has in one emitter */
    MoteHandle greatest_effect;
} MoteMeasuredUsage;

/* How its room is shared among its emitters' children in one step: see child_quota.h. The whole room is 1. */
typedef struct MoteSharing {
    double wanted, claimed;
    double level;            /* what each may have beyond its claim */
    double granted, wanting; /* beyond their claims: the sum of those under the level, and the number of the rest */
} MoteSharing;

typedef struct MoteBudget {
    MoteHandle handle;
    MoteUsage most; /* either may be infinite */
    /* Births that pass a limit by no more than this share of it exceed the budget, and are born all the same. A mod may
     * pay for the game's instances, whose own births must outlast the update in which it overspends. */
    double grace;
    MoteLimit passed;
    MoteHandle offender; /* the effect that passed it */
    bool untold;         /* it has passed one, and no one has taken the news */

    MoteMeasuredUsage held;
    double asset_bytes;                 /* of its effects' textures, fields and meshes, and of `asset_indices` */
    double shadow_bytes;                /* that its lights added to the shadow maps, in the latest draw */
    MOTE_ARRAY(uint32_t) asset_indices; /* of the fields and meshes of its props, forces and colliders */

    /* As the world's: births less the lost are a second bound on the living, and the closer one where lives differ. */
    double born, born_by_readback[MOTE_READBACK_LAG], lost;
    uint32_t blind_readbacks; /* those still to come that may miss particles which were moved to it */

    MoteSharing sharing;
    double exhausted; /* the share of its room that proved too little, by the readback that is being read */
    uint32_t bursts;  /* that have been worked through in this frame */
} MoteBudget;

MoteStatus mote_budget_create(MoteWorld *world, MoteUsage most, MoteHandle *handle);
void mote_budget_destroy(MoteWorld *world, MoteBudget *budget);
void mote_budgets_free(MoteWorld *world);

/* A loop that declares `budget`. */
#define MOTE_FOR_BUDGETS(world, budget) \
    for (uint32_t budget_index = 0; budget_index < (world)->budgets.slots.count; budget_index++) \
        for (MoteBudget * (budget) = (world)->budgets.slots.items[budget_index].object; budget; (budget) = NULL)

/* These take a null handle for none. An instance with none is charged to its effect's. */
void mote_effect_set_budget(MoteWorld *world, MoteEffect *effect, MoteHandle budget);
void mote_instance_set_budget(MoteWorld *world, MoteInstance *instance, MoteHandle budget);

/* Returns false if none of the effect's instances has a budget. */
static inline bool mote_may_be_charged(const MoteWorld *world, const MoteEffect *effect) {
    return world->budgets.count && (effect->own_budgets || mote_handles_find(&world->budgets, effect->budget));
}

static inline MoteBudget *mote_budget_of(const MoteWorld *world, const MoteInstance *instance) {
    if (!world->budgets.count) return NULL;
    MoteBudget *own = instance->has_budget ? mote_handles_find(&world->budgets, instance->budget) : NULL;
    return own ? own : mote_handles_find(&world->budgets, instance->effect->budget);
}

static inline bool mote_is_over_budget(const MoteBudget *budget) { return budget && budget->passed; }

/* Whether its emitters need not even ask for births. */
static inline bool mote_bars_births(const MoteBudget *budget) {
    return mote_is_over_budget(budget) && budget->grace == 0;
}

/* Only its first time counts. */
void mote_budget_exceed(MoteWorld *world, MoteBudget *budget, MoteLimit limit, MoteHandle effect);

/* Returns each exceeded budget once, and then null. */
MoteBudget *mote_budgets_take_over_budget(MoteWorld *world);

/* Call the first at the end of a frame, and the second before the readback that is due is read. */
void mote_budgets_end_frame(MoteWorld *world);
void mote_budgets_begin_readback(MoteWorld *world);
