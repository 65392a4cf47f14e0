#include "runtime/scene/budget/child_quota.h"

#include "runtime/scene/budget/usage.h"

/* An emitter first claims this many frames of children at its recent pace. What is left is shared evenly, and each
 * round passes on what those that want less have left over. */
enum { CLAIMED_FRAMES = 4, ROUNDS = 3 };

/* Children that may never be born must leave memory for other births. */
static const double SPARE_SHARE = 0.5;

static const double OVERSPENT_SHARE = 0.75;

/* One emitter's forecast, in shares of its account's room. */
typedef struct Demand {
    MoteAccount *account;
    MoteKin *kin;
    MoteRation each; /* for one child */
    double wanted, claimed;
} Demand;

static Demand demand_of(MoteAccount *account, const MoteGroup *group, MoteKin *kin) {
    double particles = account->most.particles - mote_account_particles(account);
    double bytes = (account->most.bytes - mote_account_bytes(account) + account->held.spare_bytes) * SPARE_SHARE;
    double by_count = 1 / fmax(particles, 1);
    double by_memory = mote_pages_cost(group->definition, 1) / PAGE_SLOTS / fmax(bytes, 1);
    double share = fmax(by_count, by_memory);
    return (Demand){account,
                    kin,
                    {share, by_memory > by_count},
                    kin->expected * share,
                    fmin(kin->expected, CLAIMED_FRAMES * kin->pace) * share};
}

typedef double Visitor(const Demand *demand);

/* Gives the sum of what it gives. */
static double visit_demands(const MoteWorld *world, uint32_t number, Visitor *visit) {
    double sum = 0;
    MOTE_FOR_GROUPS(world, effect, group) {
        if (!effect->has_triggers || number >= effect->steps || !mote_may_be_charged(world, effect)) break;
        for (const MoteInstance *instance = effect->oldest; group->kin && instance; instance = instance->newer) {
            MoteKin *kin = group->emitters.items[instance->row].kin;
            MoteAccount *account = kin && kin->expected > 0 ? mote_account_of(world, instance) : NULL;
            if (!account) continue;
            Demand demand = demand_of(account, group, kin);
            sum += visit(&demand);
        }
    }
    return sum;
}

/* Gives 1 if the account must cut any. */
static double add_demand(const Demand *demand) {
    MoteSharing *sharing = &demand->account->sharing;
    sharing->wanted += demand->wanted;
    sharing->claimed += demand->claimed;
    return sharing->wanted > 1 || demand->account->passed;
}

static double try_level(const Demand *demand) {
    MoteSharing *sharing = &demand->account->sharing;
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

/* A ration is at least one child, or no report could show that it was too little. */
static double cut(const Demand *demand) {
    const MoteSharing *sharing = &demand->account->sharing;
    MoteKin *kin = demand->kin;
    double share = demand->claimed / fmax(sharing->claimed, 1) + sharing->level;
    if (!demand->account->passed && (sharing->wanted <= 1 || share >= demand->wanted)) return 0;
    double expected = kin->expected;
    kin->expected = demand->account->passed ? 0 : fmax(1, floor(share / demand->each.share + 1e-6));
    if (kin->expected < expected) kin->ration = demand->each;
    return expected - kin->expected;
}

double mote_rations_cut(MoteWorld *world, uint32_t number) {
    if (!world->accounts.count) return 0;
    MOTE_FOR_ACCOUNTS(world, account) account->sharing = (MoteSharing){0};
    if (visit_demands(world, number, add_demand) == 0) return 0;
    for (int round = 0; round < ROUNDS; round++) {
        visit_demands(world, number, try_level);
        MOTE_FOR_ACCOUNTS(world, account) raise_level(&account->sharing);
    }
    return visit_demands(world, number, cut);
}

uint32_t mote_ration_pages(MoteWorld *world, const MoteGroup *group, const MoteInstance *instance, uint32_t least,
                           uint32_t wanted) {
    MoteAccount *account = mote_account_of(world, instance);
    const MoteEmitter *emitter = &group->emitters.items[instance->row];
    uint32_t has = emitter->kin->nursery.pages.count;
    if (!account || wanted <= has) return wanted;
    double affordable = (account->most.bytes - mote_account_bytes(account)) / mote_pages_cost(group->definition, 1);
    uint32_t more = (uint32_t)fmin(wanted - has, fmax(0, affordable));
    if (has + more < least) mote_account_overspend(world, account, MOTE_LIMIT_GPU_MEMORY, instance->effect->handle);
    double pages = mote_emitter_pages(emitter);
    account->held.page_bytes +=
        mote_pages_cost(group->definition, pages + more) - mote_pages_cost(group->definition, pages);
    return has + more;
}

void mote_ration_exhausted(MoteWorld *world, const MoteInstance *instance, MoteRation ration) {
    MoteAccount *account = mote_account_of(world, instance);
    if (!account) return;
    account->exhausted += ration.share;
    if (account->exhausted < OVERSPENT_SHARE) return;
    mote_account_overspend(world, account, ration.of_memory ? MOTE_LIMIT_GPU_MEMORY : MOTE_LIMIT_PARTICLES,
                           instance->effect->handle);
}
