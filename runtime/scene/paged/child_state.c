#include "runtime/scene/paged/child_state.h"

#include "runtime/scene/budget/child_quota.h"
#include "runtime/scene/emission/schedule.h"

/* A child's page outlasts its first step, however short its life. */
static const double SHORTEST_STAY = 1e-4;

/* How much of its pace a frame with fewer children leaves. */
static const double PACE_MEMORY = 0.97;

MoteStatus mote_kin_join(MoteGroup *group, MoteEmitter *emitter) {
    if (emitter->kin) return MOTE_OK;
    emitter->kin = calloc(1, sizeof *emitter->kin);
    if (!emitter->kin) return MOTE_FAIL_MEMORY();
    emitter->kin->living = (double)emitter->chain.slots;
    group->kin++;
    return MOTE_OK;
}

MoteSpell *mote_kin_spell(MoteKin *kin, uint32_t frame) {
    MoteSpell *spell = &kin->spells[frame % MOTE_REPORT_LAG];
    if (spell->frame != frame) *spell = (MoteSpell){.frame = frame};
    return spell;
}

double mote_kin_known(const MoteKin *kin) {
    double known = kin->living;
    for (int i = 0; i < MOTE_REPORT_LAG; i++) known += kin->spells[i].born;
    return known;
}

static bool has_offer_out(const MoteKin *kin) {
    for (int i = 0; i < MOTE_REPORT_LAG; i++) {
        if (kin->spells[i].offered) return true;
    }
    return false;
}

bool mote_kin_is_pending(const MoteKin *kin) { return mote_kin_known(kin) > 0 || has_offer_out(kin); }

uint32_t mote_kin_promised(const MoteKin *kin) {
    int32_t promised = 0;
    for (int i = 0; i < MOTE_REPORT_LAG; i++) {
        if (kin->spells[i].offered) promised = MOTE_MAX(promised, (int32_t)(kin->spells[i].most - kin->children));
    }
    return (uint32_t)promised;
}

/* A frame's pages all get one header, so that the CPU knows each page's from the cursors in its reports. */
static void choose_header(MoteKin *kin, const MoteGroup *group, const MoteInstance *instance, const ivec3 origin) {
    double clock = group->emitters.items[instance->row].clock;
    MotePageHeader wanted = mote_new_header(group->definition, instance->row, clock, origin);
    wanted.filled = PAGE_SLOTS;
    bool is_open = kin->nursery.pages.count > 0 || has_offer_out(kin);
    if (is_open && mote_pages_agree(&kin->header, &wanted) &&
        mote_page_seconds(&kin->header, clock) < MOTE_PAGE_SECONDS)
        return;
    kin->header = wanted;
    kin->must_close = is_open;
}

/* Those that the cursor has passed or may skip, before any child that is still to be reported. */
static uint32_t wasted_slots(const MoteKin *kin) {
    uint32_t wasted = kin->nursery.cursor % PAGE_SLOTS;
    for (int i = 0; i < MOTE_REPORT_LAG; i++) wasted += kin->spells[i].closes ? PAGE_SLOTS - 1 : 0;
    return wasted;
}

MoteStatus mote_kin_offer(MoteWorld *world, MoteGroup *group, const MoteInstance *instance, const ivec3 origin) {
    const MoteEmitter *emitter = &group->emitters.items[instance->row];
    MoteKin *kin = emitter->kin;
    MoteSpell *spell = mote_kin_spell(kin, world->frame);
    if (!spell->offered) {
        choose_header(kin, group, instance, origin);
        spell->offered = true;
        spell->closes = kin->must_close;
        spell->header = kin->header;
        spell->most = kin->children;
    }
    double life = fmax(mote_longest_life(group->definition, instance->params), SHORTEST_STAY);
    life = fmax(life, fmaxf(kin->header.kept[KEPT_LIFETIME][0], kin->header.kept[KEPT_LIFETIME][1]));
    spell->expiry = fmax(spell->expiry, emitter->clock + life);

    uint32_t wasted = wasted_slots(kin);
    uint32_t allowed = (uint32_t)kin->expected;
    /* The cursor never reaches the end of the last page, so a nursery that is in use is never without one. */
    uint32_t pages =
        mote_ration_pages(world, group, instance, (wasted + 1) / PAGE_SLOTS + 1, (wasted + allowed) / PAGE_SLOTS + 1);
    uint32_t promised = (wasted + mote_kin_promised(kin)) / PAGE_SLOTS + 1;
    MoteStatus status = mote_nursery_stock(&world->gpu, &group->batch.pool, &kin->nursery, pages, promised);
    uint32_t slots = kin->nursery.pages.count * PAGE_SLOTS;
    kin->most = kin->children + MOTE_MIN(allowed, slots - MOTE_MIN(slots, wasted + 1));
    if ((int32_t)(kin->most - spell->most) > 0) spell->most = kin->most;
    spell->ration = (MoteRation){kin->ration.share * (kin->most - kin->children), kin->ration.of_memory};
    return status;
}

void mote_kin_unschedule(const MotePool *pool, MoteKin *kin) {
    if (kin->nursery.pages.count) mote_pool_page(pool, kin->nursery.pages.items[0])->expiry = INFINITY;
    for (int i = 0; i < MOTE_REPORT_LAG; i++) kin->spells[i].expiry = INFINITY;
}

static void close_nursery(MoteWorld *world, MoteGroup *group, uint32_t row) {
    MoteEmitter *emitter = &group->emitters.items[row];
    MoteKin *kin = emitter->kin;
    bool was_used = kin->nursery.pages.count > 0;
    mote_nursery_close(&group->batch.pool, &kin->nursery, &emitter->chain, world->frame);
    /* There is room for each row once, and a row gets no new nursery before the list is worked off. */
    if (was_used) group->batch.counts.weaned.items[group->batch.counts.weaned.count++] = row;
    emitter->next_id += kin->children;
    kin->children = 0;
}

void mote_kin_receive(MoteWorld *world, MoteGroup *group, const MoteInstance *instance, MoteKinReport report) {
    uint32_t row = instance->row;
    MoteEmitter *emitter = &group->emitters.items[row];
    MoteKin *kin = emitter->kin;
    MoteSpell *spell = &kin->spells[report.frame % MOTE_REPORT_LAG];
    if (spell->frame == report.frame) {
        kin->living = report.living;
        if (spell->offered && kin->nursery.pages.count) {
            MoteNursing nursing = {report.cursor, &spell->header, spell->expiry, world->frame};
            mote_nursery_follow(&group->batch.pool, &kin->nursery, &emitter->chain, nursing);
            kin->pace = fmax(kin->pace * PACE_MEMORY, report.children - kin->children);
            kin->children = report.children;
            if (spell->ration.share > 0 && (int32_t)(report.children - spell->most) >= 0)
                mote_ration_exhausted(world, instance, spell->ration);
        }
        *spell = (MoteSpell){0};
    }
    if (has_offer_out(kin)) return;
    close_nursery(world, group, row);
    if (!mote_is_kin(group->definition)) mote_kin_leave(world, group, row);
}

void mote_kin_leave(MoteWorld *world, MoteGroup *group, uint32_t row) {
    MoteEmitter *emitter = &group->emitters.items[row];
    if (!emitter->kin) return;
    close_nursery(world, group, row);
    free(emitter->kin);
    emitter->kin = NULL;
    group->kin--;
}
