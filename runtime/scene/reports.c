#include "runtime/scene/reports.h"

#include "runtime/gpu/buffer.h"

enum { DROPPED_WORD, FIRST_ENTRY_WORD };

/* A sparse group takes a census on every frame whose number this divides. */
enum { CENSUS_PERIOD = 8 };

static bool is_before(uint32_t frame, uint32_t other) { return (int32_t)(frame - other) < 0; }

static MoteStatus plan_entry(const MoteWorld *world, MoteGroup *group, uint32_t *words) {
    MoteReportEntry *entry = &group->reported[world->frame % MOTE_REPORT_LAG];
    *entry = (MoteReportEntry){0};
    if (group->batch.pool.used == 0) return MOTE_OK;
    *entry = (MoteReportEntry){
        .frame = world->frame,
        .offset = *words,
        .rows = group->batch.row_count,
        .has_census = group->sparse && world->frame % CENSUS_PERIOD == 0,
    };
    uint32_t pages = 0;
    if (entry->has_census) MOTE_TRY(mote_batch_plan_census(&group->batch, &group->census, &pages));
    *words += entry->rows + pages;
    return MOTE_OK;
}

static void write_entry(MoteWorld *world, const MoteGroup *group, const MoteBuffer *buffer) {
    const MoteReportEntry *entry = &group->reported[world->frame % MOTE_REPORT_LAG];
    mote_buffer_copy(&group->batch.counts, 0, buffer, entry->offset * sizeof(uint32_t), entry->rows * sizeof(uint32_t));
    if (entry->has_census) mote_batch_take_census(&world->gpu, &group->batch, buffer, entry->offset + entry->rows);
}

MoteStatus mote_reports_send(MoteWorld *world) {
    MoteReadback *report = &world->reports[world->frame % MOTE_REPORT_LAG];
    world->born_by_report[world->frame % MOTE_REPORT_LAG] = world->born;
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
    if (is_before(world->gpu_dropped_frame, frame)) {
        world->dropped += report->words.items[DROPPED_WORD] - world->gpu_dropped;
        world->gpu_dropped = report->words.items[DROPPED_WORD];
        world->gpu_dropped_frame = frame;
    }
    return report->words.items;
}

/* Whether a report from this frame counted the particles that the emitter has now, or some of them. */
static bool is_reported(const MoteEmitter *emitter, uint32_t frame) {
    return emitter->chain.pages && !is_before(frame, emitter->first_frame);
}

static MoteStatus receive_entry(MoteWorld *world, MoteEffect *effect, MoteGroup *group, const uint32_t *words,
                                double *total) {
    uint32_t frame = world->frame - MOTE_REPORT_LAG;
    const MoteReportEntry *entry = &group->reported[frame % MOTE_REPORT_LAG];
    group->sparse = false;
    if (entry->frame != frame) return MOTE_OK;
    group->census.frame = frame;
    group->census.living = words + entry->offset + entry->rows;

    for (uint32_t row = 0; row < MOTE_MIN(entry->rows, effect->rows.count); row++) {
        MoteEmitter *emitter = &group->emitters.items[row];
        if (!is_reported(emitter, frame)) continue;
        uint32_t living = words[entry->offset + row];
        *total += living;
        if (living == 0 && !is_before(frame, emitter->birth_frame)) {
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
    if (words)
        MOTE_FOR_GROUPS(world, effect, group) MOTE_TRY(receive_entry(world, effect, group, words, &living));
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
            if (is_reported(&group->emitters.items[row], frame)) living += words[entry->offset + row];
        }
    }
    return living;
}
