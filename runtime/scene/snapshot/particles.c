#include "runtime/scene/snapshot/particles.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/page_serialize.h"
#include "runtime/scene/emitter.h"
#include "runtime/scene/emission/history.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/snapshot/objects.h"
#include "runtime/scene/paged/count_readbacks.h"
#include "runtime/scene/paged/instance_data.h"

/* What the GPU has, and has said, of one row. Reports are oldest first. */
typedef struct Tallies {
    uint32_t reported[MOTE_REPORT_LAG][MOTE_REPORTED_PLANES];
    uint32_t cursor, children;
    uint32_t chain_pages, nursery_pages;
} Tallies;

static void archive_tallies(MoteArchive *archive, Tallies *tallies) {
    mote_archive_bytes(archive, tallies->reported, sizeof tallies->reported);
    mote_archive_word(archive, &tallies->cursor, UINT32_MAX);
    mote_archive_word(archive, &tallies->children, UINT32_MAX);
    mote_archive_length(archive, &tallies->chain_pages, MOTE_LEAST_PAGE_BYTES);
    mote_archive_length(archive, &tallies->nursery_pages, MOTE_LEAST_PAGE_BYTES);
}

static void archive_entries(MoteArchive *archive, MoteReportEntry entries[MOTE_REPORT_LAG]) {
    for (int age = 0; age < MOTE_REPORT_LAG; age++) {
        mote_archive_word(archive, &entries[age].planes, MOTE_REPORTED_PLANES);
        mote_archive_flag(archive, &entries[age].has_census);
        mote_archive_expect(archive, entries[age].planes != 2, "a report has an unknown form");
    }
    mote_archive_expect(archive, !(entries[0].has_census && entries[1].has_census), "two censuses are on their way");
}

typedef struct Saving {
    MoteArchive *archive;
    const MoteGroup *group;
    MotePoolView view;
    MoteReportEntry entries[MOTE_REPORT_LAG];
    const uint32_t *words[MOTE_REPORT_LAG];
    const uint32_t *counts; /* the GPU's, if it has any */
} Saving;

static uint32_t census_of(const Saving *saving, uint32_t number, const MotePage *page) {
    for (int age = 0; age < MOTE_REPORT_LAG; age++) {
        const MoteReportEntry *entry = &saving->entries[age];
        if (!entry->has_census || mote_is_before(entry->frame, page->touched)) continue;
        return saving->words[age][mote_census_word(saving->group, entry, number)];
    }
    return PAGE_SLOTS;
}

static uint32_t count_of(const Saving *saving, uint32_t plane, uint32_t row) {
    const MoteCounts *counts = &saving->group->batch.counts;
    return row < counts->rows ? saving->counts[mote_count_offset(counts, plane, row) / sizeof(uint32_t)] : 0;
}

static void save_row(const Saving *saving, MoteEmitter *emitter, uint32_t row) {
    const MotePool *pool = &saving->group->batch.pool;
    const MoteNursery *nursery = emitter->kin ? &emitter->kin->nursery : NULL;
    Tallies tallies = {.chain_pages = emitter->chain.pages};
    for (int age = 0; age < MOTE_REPORT_LAG; age++) {
        const MoteReportEntry *entry = &saving->entries[age];
        for (uint32_t plane = 0; plane < entry->planes && row < entry->rows; plane++)
            tallies.reported[age][plane] = saving->words[age][mote_plane_word(entry, plane) + row];
    }
    if (nursery && nursery->pages.count) {
        /* Those past the one that the cursor is in are empty, and a step sets more aside when it needs them. */
        tallies.cursor = count_of(saving, PLANE_CURSOR, row);
        tallies.children = count_of(saving, PLANE_CHILDREN, row);
        uint32_t passed = (nursery->cursor % PAGE_SLOTS + (tallies.cursor - nursery->cursor)) / PAGE_SLOTS;
        tallies.nursery_pages = MOTE_MIN(passed + 1, nursery->pages.count);
    }
    mote_archive_emitter(saving->archive, emitter);
    archive_tallies(saving->archive, &tallies);

    for (uint32_t n = 0, number = emitter->chain.first; n < tallies.chain_pages; n++) {
        const MotePage *page = mote_pool_page(pool, number);
        mote_page_write(saving->archive, &saving->view,
                        (MoteSavedPage){.page = *page, .census = census_of(saving, number, page), .number = number});
        number = page->next;
    }
    for (uint32_t n = 0; nursery && n < tallies.nursery_pages; n++) {
        MoteSavedPage saved = {.number = nursery->pages.items[n]};
        saved.page.header = *mote_viewed_header(&saving->view, saved.number);
        saved.page.expiry = n == 0 ? mote_pool_page(pool, saved.number)->expiry : 0;
        mote_page_write(saving->archive, &saving->view, saved);
    }
}

MoteStatus mote_group_save(MoteWorld *world, MoteEffect *effect, MoteGroup *group, MoteArchive *archive) {
    Saving saving = {.archive = archive, .group = group};
    for (int age = 0; age < MOTE_REPORT_LAG; age++)
        saving.words[age] = mote_reports_pending(world, group, age, &saving.entries[age]);
    archive_entries(archive, saving.entries);

    void *counts = NULL;
    MoteStatus status = mote_pool_view_open(&saving.view, &group->batch.pool, false);
    if (status == MOTE_OK) status = mote_buffer_map(&group->batch.counts.buffer, false, &counts);
    saving.counts = counts;
    for (const MoteInstance *instance = effect->oldest; instance && status == MOTE_OK; instance = instance->newer)
        save_row(&saving, &group->emitters.items[instance->row], instance->row);
    if (counts) mote_buffer_unmap(&group->batch.counts.buffer);
    mote_pool_view_close(&saving.view);
    return status == MOTE_OK ? archive->status : status;
}

static Tallies read_row(MoteArchive *archive, MoteEmitter *emitter, MoteGroupShape shape) {
    Tallies tallies = {0};
    mote_archive_emitter(archive, emitter);
    archive_tallies(archive, &tallies);
    bool has_pages = tallies.chain_pages || tallies.nursery_pages || emitter->kin;
    mote_archive_expect(archive, shape.stateless ? !has_pages : !emitter->history, "an emitter is of two kinds");
    mote_archive_expect(archive, emitter->kin || !tallies.nursery_pages, "children have no parents");
    return tallies;
}

MoteStatus mote_group_check(MoteArchive *archive, MoteGroupShape shape, double *gpu_bytes) {
    MoteReportEntry entries[MOTE_REPORT_LAG] = {0};
    archive_entries(archive, entries);
    *gpu_bytes = 0;
    for (uint32_t i = 0; i < shape.instances && archive->status == MOTE_OK; i++) {
        MoteEmitter emitter = {0};
        Tallies tallies = read_row(archive, &emitter, shape);
        uint64_t pages = (uint64_t)tallies.chain_pages + tallies.nursery_pages;
        for (uint64_t n = 0; n < pages && archive->status == MOTE_OK; n++) mote_page_read(archive, shape.columns);
        *gpu_bytes += (double)pages * (double)mote_page_bytes(shape.columns);
        mote_history_free(&emitter);
        MOTE_FREE(emitter.requests);
        free(emitter.kin);
    }
    return mote_archive_finish(archive);
}

typedef struct Restoring {
    MoteWorld *world;
    MoteGroup *group;
    MoteArchive *archive;
    MoteGroupShape shape;
    MOTE_ARRAY(MoteSavedPage) pages;
    Tallies *rows;
} Restoring;

static MoteStatus take_page(Restoring *restoring, uint32_t row, uint32_t expected, uint32_t *number) {
    MotePool *pool = &restoring->group->batch.pool;
    MoteSavedPage saved = mote_page_read(restoring->archive, restoring->shape.columns);
    MOTE_TRY(MOTE_RESERVE(restoring->pages, restoring->pages.count + 1));
    MOTE_TRY(mote_pool_take(&restoring->world->gpu, pool, expected, &saved.number));
    saved.page.header.row = row;
    saved.page.header.index = saved.number % MOTE_SLAB_PAGES;
    saved.page.edited = true;
    *mote_pool_page(pool, saved.number) = saved.page;
    restoring->pages.items[restoring->pages.count++] = saved;
    *number = saved.number;
    return MOTE_OK;
}

static MoteStatus restore_row(Restoring *restoring, uint32_t row) {
    MoteEmitter *emitter = &restoring->group->emitters.items[row];
    Tallies tallies = restoring->rows[row] = read_row(restoring->archive, emitter, restoring->shape);
    restoring->group->kin += emitter->kin != NULL;
    MOTE_TRY(restoring->archive->status);
    uint32_t number = 0;
    for (uint32_t left = tallies.chain_pages; left > 0; left--) {
        MOTE_TRY(take_page(restoring, row, left, &number));
        mote_chain_link(&restoring->group->batch.pool, &emitter->chain, number);
    }
    if (!emitter->kin) return MOTE_OK;
    MoteNursery *nursery = &emitter->kin->nursery;
    for (int i = 0; i < MOTE_REPORT_LAG; i++) emitter->kin->spells[i].header.row = row;
    emitter->kin->header.row = row;
    MOTE_TRY(MOTE_RESERVE(nursery->pages, tallies.nursery_pages));
    for (; nursery->pages.count < tallies.nursery_pages; nursery->pages.count++) {
        MOTE_TRY(take_page(restoring, row, tallies.nursery_pages - nursery->pages.count, &number));
        nursery->pages.items[nursery->pages.count] = number;
    }
    return MOTE_OK;
}

static MoteStatus fill_gpu(const Restoring *restoring) {
    MoteBatch *batch = &restoring->group->batch;
    MOTE_TRY(mote_pool_settle(&restoring->world->gpu, &batch->pool));
    if (batch->pool.used == 0) return MOTE_OK;
    MOTE_TRY(mote_counts_bind(&restoring->world->gpu, &batch->counts, batch->row_count));
    uint32_t *words = calloc(1, batch->counts.buffer.bytes);
    if (!words) return MOTE_FAIL_MEMORY();
#define COUNT(plane, row) words[mote_count_offset(&batch->counts, plane, row) / sizeof *words]
    for (uint32_t row = 0; row < batch->row_count; row++) {
        COUNT(PLANE_CURSOR, row) = restoring->rows[row].cursor;
        COUNT(PLANE_CHILDREN, row) = restoring->rows[row].children;
    }
    MotePoolView view;
    MoteStatus status = mote_pool_view_open(&view, &batch->pool, true);
    for (uint32_t i = 0; i < restoring->pages.count && status == MOTE_OK; i++) {
        const MoteSavedPage *saved = &restoring->pages.items[i];
        COUNT(PLANE_LIVING, saved->page.header.row) += mote_page_fill(&view, saved);
    }
#undef COUNT
    mote_pool_view_close(&view);
    mote_buffer_write(&batch->counts.buffer, 0, words, batch->counts.buffer.bytes);
    free(words);
    return status;
}

static MoteStatus restore_report(const Restoring *restoring, int age, MoteReportEntry entry) {
    uint32_t *words = NULL;
    if (entry.planes == 0) return MOTE_OK;
    MOTE_TRY(mote_reports_forge(restoring->world, restoring->group, age, &entry, &words));
    for (uint32_t plane = 0; plane < entry.planes; plane++) {
        for (uint32_t row = 0; row < entry.rows; row++)
            words[mote_plane_word(&entry, plane) + row] = restoring->rows[row].reported[age][plane];
    }
    for (uint32_t i = 0; i < restoring->pages.count && entry.has_census; i++) {
        const MoteSavedPage *saved = &restoring->pages.items[i];
        words[mote_census_word(restoring->group, &entry, saved->number)] = saved->census;
    }
    return MOTE_OK;
}

static MoteStatus restore_all(Restoring *restoring, MoteEffect *effect) {
    MoteWorld *world = restoring->world;
    MoteGroup *group = restoring->group;
    MoteReportEntry entries[MOTE_REPORT_LAG] = {0};
    archive_entries(restoring->archive, entries);
    restoring->rows = calloc(effect->rows.count + 1, sizeof *restoring->rows);
    if (!restoring->rows) return MOTE_FAIL_MEMORY();
    MOTE_TRY(mote_batch_begin_rows(&group->batch, effect->rows.count));
    group->batch.pool.columns = restoring->shape.columns;
    for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer)
        MOTE_TRY(restore_row(restoring, instance->row));
    MOTE_TRY(fill_gpu(restoring));
    if (restoring->shape.stateless != group->batch.kit->stateless) {
        mote_group_convert(world, effect, group);
    } else {
        for (int age = 0; age < MOTE_REPORT_LAG; age++) MOTE_TRY(restore_report(restoring, age, entries[age]));
    }
    mote_group_migrate(world, effect, group);
    return MOTE_OK;
}

MoteStatus mote_group_restore(MoteWorld *world, MoteEffect *effect, MoteGroup *group, MoteArchive *archive,
                              MoteGroupShape shape) {
    Restoring restoring = {.world = world, .group = group, .archive = archive, .shape = shape};
    MoteStatus status = restore_all(&restoring, effect);
    MOTE_FREE(restoring.pages);
    free(restoring.rows);
    if (status != MOTE_OK) mote_group_empty(world, effect, group);
    return status;
}
