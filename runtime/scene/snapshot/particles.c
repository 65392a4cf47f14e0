#include "runtime/scene/snapshot/particles.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/pages/page_serialize.h"
#include "runtime/scene/emission/history.h"
#include "runtime/scene/emitter.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/count_readbacks.h"
#include "runtime/scene/paged/instance_data.h"
#include "runtime/scene/paged/migration.h"
#include "runtime/scene/paged/occupancy.h"
#include "runtime/scene/snapshot/emit_data.h"
#include "runtime/scene/snapshot/objects.h"

/* One row's counts: those on the GPU, and those in each readback, oldest first. */
typedef struct Totals {
    uint32_t readbacks[MOTE_READBACK_LAG][MOTE_SAVED_COUNTERS];
    uint32_t cursor, children;
    uint32_t page_list_pages, page_reserve_pages;
} Totals;

/* What one of the readbacks that are on their way has of a batch. */
typedef struct Entry {
    uint32_t counters; /* none, the living alone, or all that are saved */
    bool has_occupancy;
} Entry;

static uint32_t frame_of(const MoteWorld *world, int age) { return world->frame - MOTE_READBACK_LAG + (uint32_t)age; }

static void serialize_totals(MoteSerializer *serializer, Totals *totals) {
    mote_serialize_bytes(serializer, totals->readbacks, sizeof totals->readbacks);
    mote_serialize_word(serializer, &totals->cursor, UINT32_MAX);
    mote_serialize_word(serializer, &totals->children, UINT32_MAX);
    mote_serialize_length(serializer, &totals->page_list_pages, MOTE_LEAST_PAGE_BYTES);
    mote_serialize_length(serializer, &totals->page_reserve_pages, MOTE_LEAST_PAGE_BYTES);
}

static void serialize_entries(MoteSerializer *serializer, Entry entries[MOTE_READBACK_LAG]) {
    for (int age = 0; age < MOTE_READBACK_LAG; age++) {
        mote_serialize_word(serializer, &entries[age].counters, MOTE_SAVED_COUNTERS);
        mote_serialize_flag(serializer, &entries[age].has_occupancy);
        mote_serializer_expect(serializer, entries[age].counters != 2, "a readback has an unknown form");
    }
    mote_serializer_expect(serializer, !(entries[0].has_occupancy && entries[1].has_occupancy),
                           "two occupancy counts are on their way");
}

typedef struct Saving {
    MoteWorld *world;
    MoteSerializer *serializer;
    const MoteEmitterBatch *batch;
    MotePoolView view;
    Entry entries[MOTE_READBACK_LAG];
    const uint32_t *counts; /* the GPU's, if it has any */
} Saving;

static uint32_t count_of(const Saving *saving, uint32_t counter, const MoteEmitter *emitter) {
    return saving->counts[mote_counter_word(emitter->counters, counter)];
}

static void save_row(const Saving *saving, MoteEmitter *emitter) {
    const MotePool *pool = saving->batch->gpu_batch.pool;
    const MotePageReserve *page_reserve = emitter->child_state ? &emitter->child_state->page_reserve : NULL;
    Totals totals = {.page_list_pages = emitter->page_list.pages};
    for (int age = 0; age < MOTE_READBACK_LAG; age++) {
        memcpy(totals.readbacks[age], mote_counters_at(saving->world, emitter, frame_of(saving->world, age)),
               saving->entries[age].counters * sizeof(uint32_t));
    }
    if (saving->counts && page_reserve && page_reserve->pages.count) {
        /* Those past the one that the cursor is in are empty, and a step sets more aside when it needs them. */
        totals.cursor = count_of(saving, COUNTER_CURSOR, emitter);
        totals.children = count_of(saving, COUNTER_CHILDREN, emitter);
        uint32_t passed = (page_reserve->cursor % PAGE_SLOTS + (totals.cursor - page_reserve->cursor)) / PAGE_SLOTS;
        totals.page_reserve_pages = MOTE_MIN(passed + 1, page_reserve->pages.count);
    }
    mote_serialize_emitter(saving->serializer, emitter);
    serialize_totals(saving->serializer, &totals);

    for (uint32_t n = 0, number = emitter->page_list.first; n < totals.page_list_pages; n++) {
        const MotePage *page = mote_pool_page(pool, number);
        mote_page_write(saving->serializer, &saving->view,
                        (MoteSavedPage){.page = *page,
                                        .occupancy = mote_occupancy_of(saving->world, saving->batch, page),
                                        .number = number});
        number = *mote_pool_next(pool, number);
    }
    for (uint32_t n = 0; page_reserve && n < totals.page_reserve_pages; n++) {
        MoteSavedPage saved = {.number = page_reserve->pages.items[n]};
        saved.page.header = *mote_viewed_header(&saving->view, saved.number);
        saved.page.expiry = n == 0 ? mote_pool_page(pool, saved.number)->expiry : 0;
        mote_page_write(saving->serializer, &saving->view, saved);
    }
}

/* While reading, whether more follows. While writing, whether any row has something. */
static bool has_ending(const MoteSerializer *serializer, const MoteEffect *effect, const MoteEmitterBatch *batch,
                       bool (*has)(const MoteEmitter *emitter)) {
    if (!serializer->written) return serializer->next != serializer->end;
    const MoteInstance *instance = effect->oldest;
    while (instance && !has(&batch->emitters.items[instance->row])) instance = instance->newer;
    return instance != NULL;
}

/* A batch's part ends with the param changes of each row, and then the data of each row's emits. It leaves out the
 * second if no row has any, and then the first too if no row has any of those. */
static void serialize_endings(MoteSerializer *serializer, const MoteEffect *effect, MoteEmitterBatch *batch) {
    if (!has_ending(serializer, effect, batch, mote_has_param_changes) &&
        !has_ending(serializer, effect, batch, mote_has_emit_data))
        return;
    for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer)
        mote_serialize_param_changes(serializer, &batch->emitters.items[instance->row]);
    if (!has_ending(serializer, effect, batch, mote_has_emit_data)) return;
    for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer)
        mote_serialize_emit_data(serializer, &batch->emitters.items[instance->row]);
}

MoteStatus mote_emitter_batch_save(MoteWorld *world, MoteEffect *effect, MoteEmitterBatch *batch,
                                   MoteSerializer *serializer) {
    Saving saving = {.world = world, .serializer = serializer, .batch = batch};
    for (int age = 0; age < MOTE_READBACK_LAG; age++) {
        bool has_words = world->readbacks[frame_of(world, age) % MOTE_READBACK_LAG].words.count > 0;
        saving.entries[age] = (Entry){!has_words            ? 0
                                      : batch->child_states ? MOTE_SAVED_COUNTERS
                                                            : 1,
                                      mote_occupancy_is_pending(world, batch, frame_of(world, age))};
    }
    serialize_entries(serializer, saving.entries);

    void *counts = NULL;
    MoteStatus status = MOTE_OK;
    if (batch->child_states) status = mote_counts_bind(&world->gpu, &world->shared.counts);
    if (status == MOTE_OK && mote_emitter_batch_has_pages(effect, batch))
        status = mote_pool_view_open(&saving.view, batch->gpu_batch.pool, batch->gpu_batch.pipeline->columns, false);
    if (status == MOTE_OK && batch->child_states)
        status = mote_buffer_map(&world->shared.counts.buffer, false, &counts);
    saving.counts = counts;
    for (const MoteInstance *instance = effect->oldest; instance && status == MOTE_OK; instance = instance->newer)
        save_row(&saving, &batch->emitters.items[instance->row]);
    serialize_endings(serializer, effect, batch);
    mote_buffer_unmap(&world->shared.counts.buffer, false, counts);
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
    Entry entries[MOTE_READBACK_LAG] = {0};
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
    uint32_t lists = serializer->next != serializer->end ? shape.instances : 0;
    for (; lists > 0 && serializer->status == MOTE_OK; lists--) {
        MoteEmitter emitter = {0};
        mote_serialize_param_changes(serializer, &emitter);
        MOTE_FREE(emitter.param_changes);
    }
    lists = serializer->next != serializer->end ? shape.instances : 0;
    for (; lists > 0 && serializer->status == MOTE_OK; lists--) mote_serialize_emit_data(serializer, &(MoteEmitter){0});
    return mote_serializer_finish(serializer);
}

typedef struct Restoring {
    MoteWorld *world;
    MoteEmitterBatch *batch;
    MoteSerializer *serializer;
    MoteSavedBatchShape shape;
    MOTE_ARRAY(MoteSavedPage) pages;
    Entry entries[MOTE_READBACK_LAG];
    uint32_t (*counters)[COUNTER_WORDS]; /* by row */
} Restoring;

static MoteStatus take_page(Restoring *restoring, uint32_t row, uint32_t expected, uint32_t *number) {
    MotePool *pool = restoring->batch->gpu_batch.pool;
    MoteSavedPage saved = mote_page_read(restoring->serializer, restoring->shape.columns);
    MOTE_TRY(MOTE_RESERVE(restoring->pages, restoring->pages.count + 1));
    MOTE_TRY(mote_pool_take(&restoring->world->gpu, pool, expected, &saved.number));
    saved.page.header.row = row;
    saved.page.header.index = saved.number % MOTE_SLAB_PAGES;
    saved.page.edited = true;
    *mote_pool_page(pool, saved.number) = saved.page;
    restoring->batch->gpu_batch.has_given_looks |= mote_page_has_looks(&saved.page.header);
    if (restoring->batch->has_occupancy)
        MOTE_TRY(mote_occupancy_restore(restoring->world, mote_pool_page(pool, saved.number), saved.occupancy));
    restoring->pages.items[restoring->pages.count++] = saved;
    *number = saved.number;
    return MOTE_OK;
}

static MoteStatus restore_row(Restoring *restoring, uint32_t row) {
    MoteEmitter *emitter = &restoring->batch->emitters.items[row];
    Totals totals = read_row(restoring->serializer, emitter, restoring->shape);
    restoring->batch->child_states += emitter->child_state != NULL;
    MOTE_TRY(restoring->serializer->status);
    MOTE_TRY(mote_emitter_need_counters(restoring->world, emitter));
    restoring->counters[row][COUNTER_CURSOR] = totals.cursor;
    restoring->counters[row][COUNTER_CHILDREN] = totals.children;
    for (int age = 0; age < MOTE_READBACK_LAG; age++) {
        if (restoring->entries[age].counters)
            MOTE_TRY(mote_count_readbacks_restore(restoring->world, emitter, frame_of(restoring->world, age),
                                                  totals.readbacks[age]));
    }
    uint32_t number = 0;
    for (uint32_t left = totals.page_list_pages; left > 0; left--) {
        MOTE_TRY(take_page(restoring, row, left, &number));
        mote_page_list_link(restoring->batch->gpu_batch.pool, &emitter->page_list, number);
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

/* The counters go through the stream, since a queued dispatch may still use their buffer. */
static MoteStatus send_counters(const Restoring *restoring, const MoteEffect *effect) {
    MoteGpu *gpu = &restoring->world->gpu;
    MoteCounts *counts = &restoring->world->shared.counts;
    MOTE_TRY(mote_counts_bind(gpu, counts));
    for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        size_t number = restoring->batch->emitters.items[instance->row].counters;
        const char *counters = (const char *)restoring->counters + (size_t)instance->row * MOTE_COUNTER_SET_BYTES;
        MOTE_TRY(mote_stream_overwrite(gpu, &counts->buffer, number * MOTE_COUNTER_SET_BYTES, counters,
                                       MOTE_COUNTER_SET_BYTES));
    }
    return MOTE_OK;
}

static MoteStatus fill_gpu(const Restoring *restoring, const MoteEffect *effect) {
    MotePool *pool = restoring->batch->gpu_batch.pool;
    MOTE_TRY(mote_pool_flush(&restoring->world->gpu, pool));
    if (pool->used == 0) return MOTE_OK;
    MoteWorld *world = restoring->world;
    MotePoolView view;
    MoteStatus status = mote_pool_view_open(&view, pool, restoring->shape.columns, true);
    for (uint32_t i = 0; i < restoring->pages.count && status == MOTE_OK; i++) {
        const MoteSavedPage *saved = &restoring->pages.items[i];
        uint32_t room = (uint32_t)fmin(world->options.max_particles - world->restored, PAGE_SLOTS);
        uint32_t living = mote_page_fill(&view, saved, room);
        uint32_t kept = MOTE_MIN(living, room);
        restoring->counters[saved->page.header.row][COUNTER_LIVING] += kept;
        world->restored += kept;
        world->dropped += living - kept;
    }
    mote_pool_view_close(&view);
    return status == MOTE_OK ? send_counters(restoring, effect) : status;
}

/* The particles first go into a pool of their own, with the columns that they were saved with. */
static MoteStatus restore_all(Restoring *restoring, MoteEffect *effect) {
    MoteWorld *world = restoring->world;
    MoteEmitterBatch *batch = restoring->batch;
    serialize_entries(restoring->serializer, restoring->entries);
    for (int age = 0; age < MOTE_READBACK_LAG; age++) {
        if (!restoring->entries[age].has_occupancy) continue;
        batch->has_occupancy = true;
        batch->occupancy_frame = frame_of(world, age);
    }
    restoring->counters = calloc(effect->rows.count + 1, sizeof *restoring->counters);
    if (!restoring->counters) return MOTE_FAIL_MEMORY();
    MotePool *pool = NULL;
    MOTE_TRY(mote_pool_acquire(&world->gpu, restoring->shape.columns, false, &pool));
    mote_gpu_batch_set_pool(&world->gpu, &batch->gpu_batch, pool);
    mote_pool_release(&world->gpu, pool);
    for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer)
        MOTE_TRY(restore_row(restoring, instance->row));
    serialize_endings(restoring->serializer, effect, batch);
    MOTE_TRY(restoring->serializer->status);
    MOTE_TRY(fill_gpu(restoring, effect));
    if (restoring->shape.stateless != batch->gpu_batch.pipeline->stateless)
        mote_emitter_batch_convert(world, effect, batch);
    mote_emitter_batch_migrate(world, effect, batch);
    return MOTE_OK;
}

MoteStatus mote_emitter_batch_restore(MoteWorld *world, MoteEffect *effect, MoteEmitterBatch *batch,
                                      MoteSerializer *serializer, MoteSavedBatchShape shape) {
    Restoring restoring = {.world = world, .batch = batch, .serializer = serializer, .shape = shape};
    MoteStatus status = restore_all(&restoring, effect);
    MOTE_FREE(restoring.pages);
    free(restoring.counters);
    if (status != MOTE_OK) mote_emitter_batch_empty(world, effect, batch);
    return status;
}
