#include "runtime/scene/paged/count_readbacks.h"

#include "runtime/scene/budget/budget.h"
#include "runtime/gpu/gl/buffer.h"
#include "runtime/scene/paged/child_state.h"

enum { DROPPED_WORD, FIRST_ENTRY_WORD };

/* An entry's offset is that of its first row, and its fault is the word before. */
enum { FAULT_WORDS = 1 };

static const uint32_t REPORTED_PLANES[MOTE_REPORTED_PLANES] = {PLANE_LIVING, PLANE_CURSOR, PLANE_CHILDREN};

/* A sparse group takes a census on every frame whose number this divides. */
enum { CENSUS_PERIOD = 8 };

static MoteStatus plan_entry(MoteWorld *world, MoteGroup *group, uint32_t *words) {
    MoteReportEntry *entry = &group->reported[world->frame % MOTE_REPORT_LAG];
    *entry = (MoteReportEntry){0};
    if (mote_batch_is_empty(&group->batch)) return MOTE_OK;
    MOTE_TRY(mote_counts_bind(&world->gpu, &group->batch.counts, group->batch.row_count));
    *words += FAULT_WORDS;
    *entry = (MoteReportEntry){
        .frame = world->frame,
        .offset = *words,
        .rows = group->batch.row_count,
        .planes = group->kin ? MOTE_REPORTED_PLANES : 1,
        .has_census = group->sparse && world->frame % CENSUS_PERIOD == 0,
    };
    uint32_t pages = 0;
    if (entry->has_census) MOTE_TRY(mote_batch_plan_census(&group->batch, &group->census, &pages));
    *words += entry->planes * entry->rows + pages;
    return MOTE_OK;
}

static void write_entry(MoteWorld *world, const MoteGroup *group, const MoteBuffer *buffer) {
    const MoteReportEntry *entry = &group->reported[world->frame % MOTE_REPORT_LAG];
    if (entry->frame != world->frame) return;
    const MoteCounts *counts = &group->batch.counts;
    for (uint32_t i = 0; i < MOTE_MIN(entry->planes, MOTE_REPORTED_PLANES); i++) {
        size_t fault = i == 0 ? FAULT_WORDS * sizeof(uint32_t) : 0;
        mote_buffer_copy(&counts->buffer, mote_count_offset(counts, REPORTED_PLANES[i], 0) - fault, buffer,
                         mote_plane_word(entry, i) * sizeof(uint32_t) - fault, entry->rows * sizeof(uint32_t) + fault);
    }
    if (entry->has_census)
        mote_batch_take_census(&world->gpu, &group->batch, buffer, mote_plane_word(entry, entry->planes));
}

MoteStatus mote_reports_send(MoteWorld *world) {
    MoteReadback *report = &world->reports[world->frame % MOTE_REPORT_LAG];
    world->born_by_report[world->frame % MOTE_REPORT_LAG] = world->born;
    mote_accounts_end_frame(world);
    uint32_t words = FIRST_ENTRY_WORD;
    MOTE_FOR_GROUPS(world, effect, group) MOTE_TRY(plan_entry(world, group, &words));
    if (words == FIRST_ENTRY_WORD) return mote_readback_begin(&world->gpu, report, 0);
    MOTE_TRY(mote_readback_begin(&world->gpu, report, words));
    mote_buffer_copy(&world->gpu.dropped, 0, &report->buffer, DROPPED_WORD, sizeof(uint32_t));
    MOTE_FOR_GROUPS(world, effect, group) write_entry(world, group, &report->buffer);
    mote_readback_send(report);
    return MOTE_OK;
}

/* The GPU's total may be seen in any order: a peek can run ahead of the report that is due. */
static const uint32_t *read_report(MoteWorld *world, uint32_t frame, bool wait) {
    MoteReadback *report = &world->reports[frame % MOTE_REPORT_LAG];
    if (!mote_readback_arrived(report, wait)) return NULL;
    if (mote_is_before(world->gpu_dropped_frame, frame)) {
        world->dropped += report->words.items[DROPPED_WORD] - world->gpu_dropped;
        world->gpu_dropped = report->words.items[DROPPED_WORD];
        world->gpu_dropped_frame = frame;
    }
    return report->words.items;
}

/* Whether a report from this frame counted the particles that the emitter has now, or some of them. */
static bool is_reported(const MoteGroup *group, uint32_t row, uint32_t frame) {
    const MoteEmitter *emitter = &group->emitters.items[row];
    return (emitter->chain.pages || emitter->kin || (group->batch.kit->stateless && emitter->started)) &&
           !mote_is_before(frame, emitter->first_frame);
}

static void note_fault(MoteGroup *group, uint32_t fault) {
    if (fault == 0) return;
    group->fault = fault;
    mote_counts_clear_fault(&group->batch.counts);
}

static void take_fault(MoteGroup *group, const uint32_t *words, uint32_t frame) {
    const MoteReportEntry *entry = &group->reported[frame % MOTE_REPORT_LAG];
    if (entry->frame == frame && !mote_is_before(frame, group->code_frame))
        note_fault(group, words[entry->offset - FAULT_WORDS]);
}

/* A batch with no pages is left out of a report, and has no one living. */
static void receive_kin(MoteWorld *world, const MoteEffect *effect, MoteGroup *group, const uint32_t *words) {
    uint32_t frame = world->frame - MOTE_REPORT_LAG;
    const MoteReportEntry *entry = &group->reported[frame % MOTE_REPORT_LAG];
    for (uint32_t row = 0; group->kin && row < effect->rows.count; row++) {
        if (!group->emitters.items[row].kin) continue;
        MoteKinReport report = {.frame = frame};
        if (words && entry->frame == frame && entry->planes > 1 && row < entry->rows) {
            report.living = words[mote_plane_word(entry, 0) + row];
            report.cursor = words[mote_plane_word(entry, 1) + row];
            report.children = words[mote_plane_word(entry, 2) + row];
        }
        mote_kin_receive(world, group, effect->rows.items[row], report);
    }
}

static MoteStatus receive_entry(MoteWorld *world, MoteEffect *effect, MoteGroup *group, const uint32_t *words,
                                double *total) {
    uint32_t frame = world->frame - MOTE_REPORT_LAG;
    const MoteReportEntry *entry = &group->reported[frame % MOTE_REPORT_LAG];
    group->sparse = false;
    if (entry->frame != frame) return MOTE_OK;
    take_fault(group, words, frame);
    group->census.frame = frame;
    group->census.living = words + mote_plane_word(entry, entry->planes);
    bool is_charged = mote_may_be_charged(world, effect) && !group->batch.kit->stateless;

    for (uint32_t row = 0; row < MOTE_MIN(entry->rows, effect->rows.count); row++) {
        MoteEmitter *emitter = &group->emitters.items[row];
        if (!is_reported(group, row, frame)) continue;
        uint32_t living = words[entry->offset + row];
        *total += living;
        MoteAccount *account = is_charged ? mote_account_of(world, effect->rows.items[row]) : NULL;
        if (account) account->lost -= living;
        if (living == 0 && !mote_is_before(frame, emitter->birth_frame)) {
            mote_chain_clear(&group->batch.pool, &emitter->chain);
        } else if (emitter->chain.pages > 3 && living < (emitter->chain.pages - 3) * (uint64_t)PAGE_SLOTS / 2) {
            group->sparse = true;
            if (entry->has_census)
                MOTE_TRY(mote_chain_compact(&group->batch.pool, &emitter->chain, &group->census, world->frame));
        }
    }
    return MOTE_OK;
}

MoteStatus mote_reports_receive(MoteWorld *world) {
    uint32_t frame = world->frame - MOTE_REPORT_LAG;
    const uint32_t *words = read_report(world, frame, true);
    double living = 0;
    mote_accounts_begin_report(world);
    MOTE_FOR_GROUPS(world, effect, group) {
        receive_kin(world, effect, group, words);
        if (words) MOTE_TRY(receive_entry(world, effect, group, words, &living));
    }
    world->last_seen_living = living;
    world->lost = world->born_by_report[frame % MOTE_REPORT_LAG] - living;
    return MOTE_OK;
}

double mote_reports_peek(MoteWorld *world) {
    uint32_t frame = world->frame - 1;
    const uint32_t *words = read_report(world, frame, false);
    if (!words) words = read_report(world, --frame, false);
    if (!words) return world->reports[frame % MOTE_REPORT_LAG].fence ? world->last_seen_living : 0;

    double living = 0;
    MOTE_FOR_GROUPS(world, effect, group) {
        const MoteReportEntry *entry = &group->reported[frame % MOTE_REPORT_LAG];
        for (uint32_t row = 0; entry->frame == frame && row < MOTE_MIN(entry->rows, effect->rows.count); row++) {
            if (is_reported(group, row, frame)) living += words[entry->offset + row];
        }
    }
    return living;
}

uint32_t mote_reports_peek_row(MoteWorld *world, const MoteGroup *group, uint32_t row) {
    uint32_t frame = world->frame - 1;
    const uint32_t *words = read_report(world, frame, false);
    if (!words) words = read_report(world, --frame, false);
    const MoteReportEntry *entry = &group->reported[frame % MOTE_REPORT_LAG];
    if (!words) return world->reports[frame % MOTE_REPORT_LAG].fence ? UINT32_MAX : 0;
    return entry->frame == frame && row < entry->rows && is_reported(group, row, frame) ? words[entry->offset + row]
                                                                                        : 0;
}

void mote_reports_await_faults(MoteWorld *world) {
    MOTE_FOR_GROUPS(world, effect, group) {
        if (!group->definition->can_fault) continue;
        for (uint32_t frame = world->frame - MOTE_REPORT_LAG; frame != world->frame; frame++) {
            const uint32_t *words = read_report(world, frame, true);
            if (words) take_fault(group, words, frame);
        }
        uint32_t fault = 0;
        mote_gpu_barrier();
        if (group->batch.counts.buffer.name) mote_buffer_read(&group->batch.counts.buffer, 0, &fault, sizeof fault);
        note_fault(group, fault);
    }
}

void mote_reports_await(MoteWorld *world) {
    for (uint32_t frame = world->frame - MOTE_REPORT_LAG; frame != world->frame; frame++)
        read_report(world, frame, true);
}

const uint32_t *mote_reports_pending(MoteWorld *world, const MoteGroup *group, int age, MoteReportEntry *entry) {
    uint32_t frame = world->frame - MOTE_REPORT_LAG + (uint32_t)age;
    const uint32_t *words = read_report(world, frame, true);
    *entry = group->reported[frame % MOTE_REPORT_LAG];
    if (!words || entry->frame != frame) *entry = (MoteReportEntry){0};
    if (age == 0 && world->has_received) entry->has_census = false;
    return words;
}

MoteStatus mote_reports_forget(MoteWorld *world) {
    mote_buffer_zero(&world->gpu.dropped, 0, sizeof(uint32_t));
    world->gpu_dropped = 0;
    world->gpu_dropped_frame = world->frame - 1;
    world->last_seen_living = 0;
    MOTE_FOR_GROUPS(world, effect, group) {
        memset(group->reported, 0, sizeof group->reported);
        group->code_frame = world->frame;
    }
    for (int i = 0; i < MOTE_REPORT_LAG; i++) MOTE_TRY(mote_readback_begin(&world->gpu, &world->reports[i], 0));
    return MOTE_OK;
}

MoteStatus mote_reports_forge(MoteWorld *world, MoteGroup *group, int age, MoteReportEntry *entry, uint32_t **words) {
    entry->frame = world->frame - MOTE_REPORT_LAG + (uint32_t)age;
    MoteReadback *report = &world->reports[entry->frame % MOTE_REPORT_LAG];
    uint32_t start = report->words.count;
    uint32_t pages = 0;
    if (entry->has_census) MOTE_TRY(mote_batch_plan_census(&group->batch, &group->census, &pages));
    entry->offset = MOTE_MAX(start, (uint32_t)FIRST_ENTRY_WORD) + FAULT_WORDS;
    entry->rows = group->batch.row_count;
    uint32_t end = mote_plane_word(entry, entry->planes) + pages;
    MOTE_TRY(MOTE_RESERVE(report->words, end));
    memset(report->words.items + start, 0, (end - start) * sizeof(uint32_t));
    report->words.count = end;
    group->reported[entry->frame % MOTE_REPORT_LAG] = *entry;
    *words = report->words.items;
    return MOTE_OK;
}
