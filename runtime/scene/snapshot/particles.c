#include "runtime/scene/snapshot/particles.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/page_serialize.h"
#include "runtime/scene/emission/history.h"
#include "runtime/scene/emitter.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/count_readbacks.h"
#include "runtime/scene/paged/instance_data.h"
#include "runtime/scene/snapshot/objects.h"

/* One row's counts: those on the GPU, and those in each readback, oldest first. */
typedef struct Totals {
    uint32_t readback_entries[MOTE_READBACK_LAG][MOTE_READBACK_COUNTERS];
    uint32_t cursor, children;
    uint32_t page_list_pages, page_reserve_pages;
} Totals;

static void serialize_totals(MoteSerializer *serializer, Totals *totals) {
    mote_serialize_bytes(serializer, totals->readback_entries, sizeof totals->readback_entries);
    mote_serialize_word(serializer, &totals->cursor, UINT32_MAX);
    mote_serialize_word(serializer, &totals->children, UINT32_MAX);
    mote_serialize_length(serializer, &totals->page_list_pages, MOTE_LEAST_PAGE_BYTES);
    mote_serialize_length(serializer, &totals->page_reserve_pages, MOTE_LEAST_PAGE_BYTES);
}

static void serialize_entries(MoteSerializer *serializer, MoteReadbackEntry entries[MOTE_READBACK_LAG]) {
    for (int age = 0; age < MOTE_READBACK_LAG; age++) {
        mote_serialize_word(serializer, &entries[age].counters, MOTE_READBACK_COUNTERS);
        mote_serialize_flag(serializer, &entries[age].has_occupancy);
        mote_serializer_expect(serializer, entries[age].counters != 2, "a report has an unknown form");
    }
    mote_serializer_expect(serializer, !(entries[0].has_occupancy && entries[1].has_occupancy),
                           "two censuses are on their way");
}

typedef struct Saving {
    MoteSerializer *serializer;
    const MoteEmitterBatch *batch;
    MotePoolView view;
    MoteReadbackEntry entries[MOTE_READBACK_LAG];
    const uint32_t *words[MOTE_READBACK_LAG];
    const uint32_t *counts; /* the GPU's, if it has any */
} Saving;

static uint32_t occupancy_of(const Saving *saving, uint32_t number, const MotePage *page) {
    for (int age = 0; age < MOTE_READBACK_LAG; age++) {
        const MoteReadbackEntry *entry = &saving->entries[age];
        if (!entry->has_occupancy || mote_is_before(entry->frame, page->touched)) continue;
        return saving->words[age][mote_occupancy_word(saving->batch, entry, number)];
    }
    return PAGE_SLOTS;
}

static uint32_t count_of(const Saving *saving, uint32_t counter, uint32_t row) {
    const MoteCounts *counts = &saving->batch->gpu_batch.counts;
    return row < counts->rows ? saving->counts[mote_count_offset(counts, counter, row) / sizeof(uint32_t)] : 0;
}

static void save_row(const Saving *saving, MoteEmitter *emitter, uint32_t row) {
    const MotePool *pool = &saving->batch->gpu_batch.pool;
    const MotePageReserve *page_reserve = emitter->child_state ? &emitter->child_state->page_reserve : NULL;
    Totals totals = {.page_list_pages = emitter->page_list.pages};
    for (int age = 0; age < MOTE_READBACK_LAG; age++) {
        const MoteReadbackEntry *entry = &saving->entries[age];
        for (uint32_t counter = 0; counter < entry->counters && row < entry->rows; counter++)
            totals.readback_entries[age][counter] = saving->words[age][mote_counter_word(entry, counter) + row];
    }
    if (page_reserve && page_reserve->pages.count) {
        /* Those past the one that the cursor is in are empty, and a step sets more aside when it needs them. */
        totals.cursor = count_of(saving, COUNTER_CURSOR, row);
        totals.children = count_of(saving, COUNTER_CHILDREN, row);
        uint32_t passed = (page_reserve->cursor % PAGE_SLOTS + (totals.cursor - page_reserve->cursor)) / PAGE_SLOTS;
        totals.page_reserve_pages = MOTE_MIN(passed + 1, page_reserve->pages.count);
    }
    mote_serialize_emitter(saving->serializer, emitter);
    serialize_totals(saving->serializer, &totals);

    for (uint32_t n = 0, number = emitter->page_list.first; n < totals.page_list_pages; n++) {
        const MotePage *page = mote_pool_page(pool, number);
        mote_page_write(
            saving->serializer, &saving->view,
            (MoteSavedPage){.page = *page, .occupancy = occupancy_of(saving, number, page), .number = number});
        number = page->next;
    }
    for (uint32_t n = 0; page_reserve && n < totals.page_reserve_pages; n++) {
        MoteSavedPage saved = {.number = page_reserve->pages.items[n]};
        saved.page.header = *mote_viewed_header(&saving->view, saved.number);
        saved.page.expiry = n == 0 ? mote_pool_page(pool, saved.number)->expiry : 0;
        mote_page_write(saving->serializer, &saving->view, saved);
    }
}

MoteStatus mote_emitter_batch_save(MoteWorld *world, MoteEffect *effect, MoteEmitterBatch *batch,
                                   MoteSerializer *serializer) {
    Saving saving = {.serializer = serializer, .batch = batch};
    for (int age = 0; age < MOTE_READBACK_LAG; age++)
        saving.words[age] = mote_count_readbacks_pending(world, batch, age, &saving.entries[age]);
    serialize_entries(serializer, saving.entries);

    void *counts = NULL;
    MoteStatus status = mote_pool_view_open(&saving.view, &batch->gpu_batch.pool, false);
    if (status == MOTE_OK) status = mote_buffer_map(&batch->gpu_batch.counts.buffer, false, &counts);
    saving.counts = counts;
    for (const MoteInstance *instance = effect->oldest; instance && status == MOTE_OK; instance = instance->newer)
        save_row(&saving, &batch->emitters.items[instance->row], instance->row);
    if (counts) mote_buffer_unmap(&batch->gpu_batch.counts.buffer);
    mote_pool_view_close(&saving.view);
    return status == MOTE_OK ? serializer->status : status;
}

static Totals read_row(MoteSerializer *serializer, MoteEmitter *emitter, MoteSavedBatchShape shape) {
    Totals totals = {0};
    mote_serialize_emitter(serializer, emitter);
    serialize_totals(serializer, &totals);
    bool has_pages = totals.page_list_pages || totals.page_reserve_pages || emitter->child_state;
    mote_serializer_expect(serializer, shape.stateless ? !has_pages : !emitter->history, "an emitter is of two kinds");
    mote_serializer_expect(serializer, emitter->child_state || !totals.page_reserve_pages, "children have no parents");
    return totals;
}

MoteStatus mote_emitter_batch_check(MoteSerializer *serializer, MoteSavedBatchShape shape, double *gpu_bytes) {
    MoteReadbackEntry entries[MOTE_READBACK_LAG] = {0};
    serialize_entries(serializer, entries);
    *gpu_bytes = 0;
    for (uint32_t i = 0; i < shape.instances && serializer->status == MOTE_OK; i++) {
        MoteEmitter emitter = {0};
        Totals totals = read_row(serializer, &emitter, shape);
        uint64_t pages = (uint64_t)totals.page_list_pages + totals.page_reserve_pages;
        for (uint64_t n = 0; n < pages && serializer->status == MOTE_OK; n++) mote_page_read(serializer, shape.columns);
        *gpu_bytes += (double)pages * (double)mote_page_bytes(shape.columns);
        mote_history_free(&emitter);
        MOTE_FREE(emitter.queued_emits);
        free(emitter.child_state);
    }
    return mote_serializer_finish(serializer);
}

typedef struct Restoring {
    MoteWorld *world;
    MoteEmitterBatch *batch;
    MoteSerializer *serializer;
    MoteSavedBatchShape shape;
    MOTE_ARRAY(MoteSavedPage) pages;
    Totals *rows;
} Restoring;

static MoteStatus take_page(Restoring *restoring, uint32_t row, uint32_t expected, uint32_t *number) {
    MotePool *pool = &restoring->batch->gpu_batch.pool;
    MoteSavedPage saved = mote_page_read(restoring->serializer, restoring->shape.columns);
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
    MoteEmitter *emitter = &restoring->batch->emitters.items[row];
    Totals totals = restoring->rows[row] = read_row(restoring->serializer, emitter, restoring->shape);
    restoring->batch->child_states += emitter->child_state != NULL;
    MOTE_TRY(restoring->serializer->status);
    uint32_t number = 0;
    for (uint32_t left = totals.page_list_pages; left > 0; left--) {
        MOTE_TRY(take_page(restoring, row, left, &number));
        mote_page_list_link(&restoring->batch->gpu_batch.pool, &emitter->page_list, number);
    }
    if (!emitter->child_state) return MOTE_OK;
    MotePageReserve *page_reserve = &emitter->child_state->page_reserve;
    for (int i = 0; i < MOTE_READBACK_LAG; i++) emitter->child_state->frames_in_flight[i].header.row = row;
    emitter->child_state->header.row = row;
    MOTE_TRY(MOTE_RESERVE(page_reserve->pages, totals.page_reserve_pages));
    for (; page_reserve->pages.count < totals.page_reserve_pages; page_reserve->pages.count++) {
        MOTE_TRY(take_page(restoring, row, totals.page_reserve_pages - page_reserve->pages.count, &number));
        page_reserve->pages.items[page_reserve->pages.count] = number;
    }
    return MOTE_OK;
}

static MoteStatus fill_gpu(const Restoring *restoring) {
    MoteGpuBatch *gpu_batch = &restoring->batch->gpu_batch;
    MOTE_TRY(mote_pool_flush(&restoring->world->gpu, &gpu_batch->pool));
    if (gpu_batch->pool.used == 0) return MOTE_OK;
    MOTE_TRY(mote_counts_bind(&restoring->world->gpu, &gpu_batch->counts, gpu_batch->row_count));
    uint32_t *words = calloc(1, gpu_batch->counts.buffer.bytes);
    if (!words) return MOTE_FAIL_MEMORY();
#define COUNT(counter, row) words[mote_count_offset(&gpu_batch->counts, counter, row) / sizeof *words]
    for (uint32_t row = 0; row < gpu_batch->row_count; row++) {
        COUNT(COUNTER_CURSOR, row) = restoring->rows[row].cursor;
        COUNT(COUNTER_CHILDREN, row) = restoring->rows[row].children;
    }
    MotePoolView view;
    MoteStatus status = mote_pool_view_open(&view, &gpu_batch->pool, true);
    for (uint32_t i = 0; i < restoring->pages.count && status == MOTE_OK; i++) {
        const MoteSavedPage *saved = &restoring->pages.items[i];
        COUNT(COUNTER_LIVING, saved->page.header.row) += mote_page_fill(&view, saved);
    }
#undef COUNT
    mote_pool_view_close(&view);
    mote_buffer_write(&gpu_batch->counts.buffer, 0, words, gpu_batch->counts.buffer.bytes);
    free(words);
    return status;
}

static MoteStatus restore_readback(const Restoring *restoring, int age, MoteReadbackEntry entry) {
    uint32_t *words = NULL;
    if (entry.counters == 0) return MOTE_OK;
    MOTE_TRY(mote_count_readbacks_restore(restoring->world, restoring->batch, age, &entry, &words));
    for (uint32_t counter = 0; counter < entry.counters; counter++) {
        for (uint32_t row = 0; row < entry.rows; row++)
            words[mote_counter_word(&entry, counter) + row] = restoring->rows[row].readback_entries[age][counter];
    }
    for (uint32_t i = 0; i < restoring->pages.count && entry.has_occupancy; i++) {
        const MoteSavedPage *saved = &restoring->pages.items[i];
        words[mote_occupancy_word(restoring->batch, &entry, saved->number)] = saved->occupancy;
    }
    return MOTE_OK;
}

static MoteStatus restore_all(Restoring *restoring, MoteEffect *effect) {
    MoteWorld *world = restoring->world;
    MoteEmitterBatch *batch = restoring->batch;
    MoteReadbackEntry entries[MOTE_READBACK_LAG] = {0};
    serialize_entries(restoring->serializer, entries);
    restoring->rows = calloc(effect->rows.count + 1, sizeof *restoring->rows);
    if (!restoring->rows) return MOTE_FAIL_MEMORY();
    MOTE_TRY(mote_gpu_batch_begin_rows(&batch->gpu_batch, effect->rows.count));
    batch->gpu_batch.pool.columns = restoring->shape.columns;
    for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer)
        MOTE_TRY(restore_row(restoring, instance->row));
    MOTE_TRY(fill_gpu(restoring));
    if (restoring->shape.stateless != batch->gpu_batch.pipeline->stateless) {
        mote_emitter_batch_convert(world, effect, batch);
    } else {
        for (int age = 0; age < MOTE_READBACK_LAG; age++) MOTE_TRY(restore_readback(restoring, age, entries[age]));
    }
    mote_emitter_batch_migrate(world, effect, batch);
    return MOTE_OK;
}

MoteStatus mote_emitter_batch_restore(MoteWorld *world, MoteEffect *effect, MoteEmitterBatch *batch,
                                      MoteSerializer *serializer, MoteSavedBatchShape shape) {
    Restoring restoring = {.world = world, .batch = batch, .serializer = serializer, .shape = shape};
    MoteStatus status = restore_all(&restoring, effect);
    MOTE_FREE(restoring.pages);
    free(restoring.rows);
    if (status != MOTE_OK) mote_emitter_batch_empty(world, effect, batch);
    return status;
}
