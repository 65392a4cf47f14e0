#include "runtime/scene/budget/usage.h"

#include "runtime/scene/emitter.h"
#include "runtime/scene/emission/history.h"
#include "runtime/scene/paged/child_state.h"

/* For one account in one frame: about ten milliseconds' worth. */
enum { MAX_BURSTS = 1 << 17 };

/* A stateless run takes a page of threads to draw, however few it has. Past a number that no draw would notice, an
 * account may have one for each RUN_PARTICLES of its limit. */
enum { FREE_RUNS = 4096, RUN_PARTICLES = 16 };

double mote_pages_cost(const MoteEmitterDefinition *definition, double pages) {
    double records = 0;
    for (uint32_t n = 0; n < definition->outlets.count; n++)
        records += mote_outlet_records(definition, n, pages * PAGE_SLOTS);
    return pages * (double)mote_page_bytes(definition->kit.columns) + records * sizeof(MoteRecord);
}

static MoteUsage stored_in(const MoteGroup *group, const MoteInstance *instance) {
    const MoteEmitter *emitter = &group->emitters.items[instance->row];
    return (MoteUsage){mote_slots_in_use(group, instance),
                       mote_pages_cost(group->definition, mote_emitter_pages(emitter))};
}

static bool add_births(void *user, MoteBirths births) {
    MoteHoldings *held = user;
    held->stateless += births.count;
    held->runs++;
    return true;
}

static void add_emitter(const MoteWorld *world, MoteAccount *account, const MoteGroup *group,
                        const MoteInstance *instance) {
    const MoteEmitter *emitter = &group->emitters.items[instance->row];
    MoteHoldings *held = &account->held;
    MoteUsage usage = {0};
    if (!group->batch.kit->stateless) {
        usage = stored_in(group, instance);
        held->slots += usage.particles;
        held->page_bytes += usage.bytes;
        if (emitter->kin) held->spare_bytes += usage.bytes - mote_pages_cost(group->definition, emitter->chain.pages);
    } else if (!account->passed) {
        double before = held->stateless;
        mote_history_walk(group->definition, instance, emitter, world->quality, add_births, held);
        usage.particles = held->stateless - before;
    }
    double share = fmax(usage.particles / (account->most.particles + 1), usage.bytes / (account->most.bytes + 1));
    if (share < held->greatest) return;
    held->greatest = share;
    held->greatest_effect = instance->effect->handle;
}

/* With `only`, the other accounts are left as they are. */
static void add_effects(const MoteWorld *world, const MoteAccount *only) {
    for (uint32_t i = 0; i < world->effects.count; i++) {
        const MoteEffect *effect = world->effects.items[i];
        if (!mote_may_be_charged(world, effect)) continue;
        MoteAccount *payer = mote_handles_find(&world->accounts, effect->account);
        if (payer && payer->held.greatest == 0) payer->held.greatest_effect = effect->handle;
        for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
            MoteAccount *account = mote_account_of(world, instance);
            if (!account || (only && account != only)) continue;
            for (uint32_t n = 0; n < mote_group_count(effect); n++)
                add_emitter(world, account, &effect->groups[n], instance);
        }
    }
}

static bool fits(MoteWorld *world, MoteAccount *account, MoteUsage usage, MoteHandle effect) {
    if (!(usage.particles <= account->most.particles))
        mote_account_overspend(world, account, MOTE_LIMIT_PARTICLES, effect);
    if (usage.bytes > account->most.bytes) mote_account_overspend(world, account, MOTE_LIMIT_GPU_MEMORY, effect);
    return !account->passed;
}

void mote_accounts_measure(MoteWorld *world) {
    if (!world->accounts.count) return;
    MOTE_FOR_ACCOUNTS(world, account) account->held = (MoteHoldings){0};
    add_effects(world, NULL);
    MOTE_FOR_ACCOUNTS(world, account) {
        MoteUsage usage = {mote_account_particles(account), mote_account_bytes(account)};
        usage.particles = fmax(usage.particles, (account->held.runs - FREE_RUNS) * RUN_PARTICLES);
        fits(world, account, usage, account->held.greatest_effect);
    }
}

MoteUsage mote_account_usage(MoteWorld *world, MoteAccount *account) {
    account->held = (MoteHoldings){0};
    add_effects(world, account);
    double unreported = account->held.slots + account->held.stateless;
    return (MoteUsage){account->blind_reports ? unreported : mote_account_particles(account),
                       mote_account_bytes(account)};
}

void mote_effect_shed_overspent(MoteWorld *world, const MoteEffect *effect) {
    if (!mote_may_be_charged(world, effect) || !effect->oldest) return;
    mote_accounts_measure(world);
    for (MoteGroup *group = effect->groups; group->definition; group++) {
        if (group->batch.kit->columns <= group->batch.pool.columns) continue;
        for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
            if (mote_is_overspent(mote_account_of(world, instance))) mote_emitter_empty(world, group, instance->row);
        }
    }
}

void mote_group_limit_growth(const MoteWorld *world, const MoteEffect *effect, MoteGroup *group) {
    /* Where several accounts share the pool, none of them may hold it back. */
    const MoteAccount *account = effect->own_accounts ? NULL : mote_handles_find(&world->accounts, effect->account);
    group->batch.pool.most_growth = 0;
    if (!account) return;
    double pages = (account->most.bytes - mote_account_bytes(account)) / mote_pages_cost(group->definition, 1);
    group->batch.pool.most_growth = (uint32_t)fmin(fmax(pages, 1), MOTE_SLAB_PAGES);
}

void mote_spend_expire(const MoteStep *step, double clock) {
    MoteUsage before = stored_in(step->group, step->instance);
    mote_chain_expire(&step->group->batch.pool, &step->emitter->chain, clock);
    MoteUsage after = stored_in(step->group, step->instance);
    step->account->held.slots -= before.particles - after.particles;
    step->account->held.page_bytes -= before.bytes - after.bytes;
}

static double cost_of_more(const MoteStep *step, double pages) {
    double has = mote_emitter_pages(step->emitter);
    return mote_pages_cost(step->group->definition, has + pages) - mote_pages_cost(step->group->definition, has);
}

bool mote_spend_allows(const MoteStep *step, double births, double unfilled) {
    MoteAccount *account = step->account;
    double stored = fmin(account->held.slots + fmin(births, unfilled), account->born - account->lost + births);
    MoteUsage usage = {stored + account->held.stateless,
                       mote_account_bytes(account) + cost_of_more(step, floor(births / PAGE_SLOTS))};
    return fits(step->world, account, usage, step->instance->effect->handle);
}

void mote_spend_foresee(const MoteStep *step, double seconds) {
    const MoteEmitterDefinition *definition = step->group->definition;
    const MoteInstance *instance = step->instance;
    /* With triggers, reports come during a prewarm, and may show that most have died early. */
    if (definition->kit.stateless || instance->effect->has_triggers || instance->dormant) return;
    if (!mote_is_emitting(definition, instance, step->emitter)) return;
    MoteSpan span = mote_emitting_span(definition, instance->params);
    double start = fmax(span.start, seconds - mote_longest_life(definition, instance->params));
    double rate = mote_rate_of(definition, instance, step->emitter) * step->world->quality;
    double most = fmin(mote_capacity(definition, instance->params), step->world->options.max_particles);
    double births = floor(fmin(rate * fmax(0, fmin(span.end, seconds) - start), most));
    mote_spend_allows(step, births, births);
}

bool mote_spend_page(const MoteStep *step) {
    double cost = cost_of_more(step, 1);
    MoteUsage usage = {0, mote_account_bytes(step->account) + cost};
    if (!fits(step->world, step->account, usage, step->instance->effect->handle)) return false;
    step->account->held.page_bytes += cost;
    return true;
}

bool mote_spend_burst(const MoteStep *step) {
    MoteAccount *account = step->account;
    account->bursts += step->group->definition->bursts.count;
    if (account->bursts > MAX_BURSTS)
        mote_account_overspend(step->world, account, MOTE_LIMIT_PARTICLES, step->instance->effect->handle);
    return !account->passed;
}
