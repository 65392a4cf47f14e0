#include "runtime/scene/budget/budget.h"

#include "runtime/scene/budget/assets.h"
#include "runtime/scene/paged/child_state.h"

MoteStatus mote_account_create(MoteWorld *world, MoteUsage most, MoteHandle *handle) {
    MoteAccount *account = calloc(1, sizeof *account);
    if (!account || mote_handles_add(&world->accounts, account, &account->handle) != MOTE_OK) {
        free(account);
        return MOTE_FAIL_MEMORY();
    }
    account->most = most;
    *handle = account->handle;
    return MOTE_OK;
}

void mote_account_destroy(MoteWorld *world, MoteAccount *account) {
    world->untold_accounts -= account->untold;
    mote_handles_remove(&world->accounts, account->handle);
    free(account);
}

void mote_accounts_free(MoteWorld *world) {
    MOTE_FOR_ACCOUNTS(world, account) free(account);
    MOTE_FREE(world->accounts.slots);
}

static void note_arrival(const MoteWorld *world, const MoteInstance *instance) {
    MoteAccount *account = mote_account_of(world, instance);
    for (uint32_t i = 0; account && i < mote_group_count(instance->effect); i++) {
        if (mote_emitter_pages(mote_emitter_of(instance, i))) account->blind_reports = MOTE_REPORT_LAG + 1;
    }
}

void mote_effect_set_account(MoteWorld *world, MoteEffect *effect, MoteHandle account) {
    MoteHandle old = effect->account;
    if (old.index == account.index && old.generation == account.generation) return;
    effect->account = account;
    mote_account_count_assets(world, old);
    mote_account_count_assets(world, account);
    for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer)
        note_arrival(world, instance);
}

void mote_instance_set_account(MoteWorld *world, MoteInstance *instance, MoteHandle account) {
    const MoteAccount *old = mote_account_of(world, instance);
    instance->effect->own_accounts -= instance->has_account;
    instance->account = account;
    instance->has_account = account.generation != 0;
    instance->effect->own_accounts += instance->has_account;
    if (mote_account_of(world, instance) != old) note_arrival(world, instance);
}

void mote_account_overspend(MoteWorld *world, MoteAccount *account, MoteLimit limit, MoteHandle effect) {
    if (account->passed) return;
    account->passed = limit;
    account->culprit = effect;
    account->untold = true;
    world->untold_accounts++;
}

MoteAccount *mote_accounts_take_overspent(MoteWorld *world) {
    if (!world->untold_accounts) return NULL;
    MOTE_FOR_ACCOUNTS(world, account) {
        if (!account->untold) continue;
        account->untold = false;
        world->untold_accounts--;
        return account;
    }
    return NULL;
}

void mote_accounts_end_frame(MoteWorld *world) {
    MOTE_FOR_ACCOUNTS(world, account) {
        account->born_by_report[world->frame % MOTE_REPORT_LAG] = account->born;
        account->bursts = 0;
    }
}

void mote_accounts_begin_report(MoteWorld *world) {
    MOTE_FOR_ACCOUNTS(world, account) {
        account->lost = account->born_by_report[world->frame % MOTE_REPORT_LAG];
        account->exhausted = 0;
        if (account->blind_reports) account->blind_reports--;
    }
}
