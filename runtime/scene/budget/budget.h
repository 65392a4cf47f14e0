/* Limits on the particles and GPU memory of a set of effects and instances. Those name their account by handle, and
 * what it holds is measured afresh from them. Once overspent, it gets no births, and its stateless emitters no runs. */
#pragma once

#include "runtime/scene/effect.h"

typedef enum MoteLimit { MOTE_LIMIT_NONE, MOTE_LIMIT_PARTICLES, MOTE_LIMIT_GPU_MEMORY } MoteLimit;

typedef struct MoteUsage {
    double particles, bytes;
} MoteUsage;

/* What is measured, and then kept up to date through a step. */
typedef struct MoteHoldings {
    double slots;     /* in use, with no emitter counted past its capacity */
    double stateless; /* the births of such emitters that may be alive */
    double runs;      /* that those come in */
    double page_bytes;
    double spare_bytes; /* of those, in nurseries */
    double greatest;    /* the share of a limit that `greatest_effect` has in one emitter */
    MoteHandle greatest_effect;
} MoteHoldings;

/* How its room is shared among its emitters' children in one step: see child_quota.h. The whole room is 1. */
typedef struct MoteSharing {
    double wanted, claimed;
    double level;            /* what each may have beyond its claim */
    double granted, wanting; /* beyond their claims: the sum of those under the level, and the number of the rest */
} MoteSharing;

typedef struct MoteAccount {
    MoteHandle handle;
    MoteUsage most; /* either may be infinite */
    MoteLimit passed;
    MoteHandle culprit; /* the effect that passed it */
    bool untold;        /* it has passed one, and no one has taken the news */

    MoteHoldings held;
    double asset_bytes; /* of its effects' textures, fields and meshes */

    /* As the world's: births less the lost are a second bound on the living, and the closer one where lives differ. */
    double born, born_by_report[MOTE_REPORT_LAG], lost;
    uint32_t blind_reports; /* those still to come that may miss particles which were moved to it */

    MoteSharing sharing;
    double exhausted; /* the share of its room that the report being read shows to have been too little */
    uint32_t bursts;  /* that have been worked through in this frame */
} MoteAccount;

MoteStatus mote_account_create(MoteWorld *world, MoteUsage most, MoteHandle *handle);
void mote_account_destroy(MoteWorld *world, MoteAccount *account);
void mote_accounts_free(MoteWorld *world);

/* A loop that declares `account`. */
#define MOTE_FOR_ACCOUNTS(world, account) \
    for (uint32_t account_index = 0; account_index < (world)->accounts.slots.count; account_index++) \
        for (MoteAccount * (account) = (world)->accounts.slots.items[account_index].object; account; (account) = NULL)

/* These take a null handle for none. An instance with none is charged to its effect's. */
void mote_effect_set_account(MoteWorld *world, MoteEffect *effect, MoteHandle account);
void mote_instance_set_account(MoteWorld *world, MoteInstance *instance, MoteHandle account);

/* False if none of its instances has an account. */
static inline bool mote_may_be_charged(const MoteWorld *world, const MoteEffect *effect) {
    return world->accounts.count && (effect->own_accounts || mote_handles_find(&world->accounts, effect->account));
}

static inline MoteAccount *mote_account_of(const MoteWorld *world, const MoteInstance *instance) {
    if (!world->accounts.count) return NULL;
    MoteAccount *own = instance->has_account ? mote_handles_find(&world->accounts, instance->account) : NULL;
    return own ? own : mote_handles_find(&world->accounts, instance->effect->account);
}

static inline bool mote_is_overspent(const MoteAccount *account) { return account && account->passed; }

/* Only its first time counts. */
void mote_account_overspend(MoteWorld *world, MoteAccount *account, MoteLimit limit, MoteHandle effect);

/* Gives each overspent account once, and then null. */
MoteAccount *mote_accounts_take_overspent(MoteWorld *world);

/* Around the reports: at the end of a frame, and before the one that is due is read. */
void mote_accounts_end_frame(MoteWorld *world);
void mote_accounts_begin_report(MoteWorld *world);
