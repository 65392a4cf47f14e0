#include "runtime/scene/view/draw_entries.h"

#include "runtime/gpu/particles/stateless_runs.h"
#include "runtime/gpu/render/slab_splats.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/instance_data.h"
#include "runtime/scene/paged/ribbon_strips.h"
#include "runtime/scene/paged/stateless.h"
#include "runtime/scene/prefetch.h"

/* Splats must be resolved before anything covers them, which takes several calls. So a sequence of additive entries is
 * splatted only if it has this share of a view's pages. */
enum { SPLATTED_SHARE = 8 };

typedef struct Listing {
    MoteWorld *world;
    MoteRenderContext *render;
    const MoteDrawOrder *order;
} Listing;

static const MoteDrawnInstance *first_instance(const Listing *listing, const MoteEntry *entry) {
    return listing->order->instances.items + entry->cluster.first;
}

static MoteStatus list_stored(const Listing *listing, MoteEmitterBatch *batch, const MoteDrawnInstance *drawn) {
    const MoteEmitter *emitter = &batch->emitters.items[drawn->row];
    uint32_t row = mote_row_address(&batch->gpu_batch, drawn->row);
    MOTE_FOR_PAGES(batch, emitter, walk) {
        bool is_last = drawn->sighting.is_seen && walk.visited == emitter->page_list.pages;
        uint32_t slots = is_last ? mote_pool_page(batch->gpu_batch.pool, walk.page)->header.filled : PAGE_SLOTS;
        MOTE_TRY(mote_draw_list_add(listing->render, walk.page, row, slots, drawn->sighting.is_seen));
    }
    return MOTE_OK;
}

static MoteStatus list_ribbon(const Listing *listing, MoteEmitterBatch *batch, const MoteDrawnInstance *drawn) {
    MoteWorld *world = listing->world;
    const MoteEmitter *emitter = &batch->emitters.items[drawn->row];
    if (mote_emitter_pages(emitter) == 0) return MOTE_OK;
    MOTE_TRY(MOTE_RESERVE(world->page_order, mote_emitter_pages(emitter)));
    uint32_t count = mote_emitter_list_pages(batch->gpu_batch.pool, emitter, world->page_order.items);
    MoteRibbonHead head = {emitter->page_list.last, emitter->ribbon_strip.number,
                           (float)emitter->ribbon_strip.arc_length};
    return mote_draw_list_add_ribbon(
        listing->render, world->page_order.items, count, mote_row_address(&batch->gpu_batch, drawn->row),
        mote_ribbon_reaches_emitter(batch, drawn->instance) ? &head : NULL, drawn->sighting.is_seen);
}

/* The batch's runs must last until the list has been drawn, so these are added to those that it has. */
static MoteStatus list_stateless(const Listing *listing, MoteEmitterBatch *batch, const MoteDrawnInstance *drawn) {
    uint32_t page = batch->gpu_batch.run_pages;
    uint32_t row = mote_row_address(&batch->gpu_batch, drawn->row);
    mote_stateless_list(listing->world, batch, drawn->instance);
    MOTE_TRY(mote_stateless_end(listing->world, batch));
    for (; page < batch->gpu_batch.run_pages; page++)
        MOTE_TRY(mote_draw_list_add(listing->render, page, row, PAGE_SLOTS, true));
    return MOTE_OK;
}

MOTE_ALWAYS_INLINE void prefetch_pages(const MoteEmitterBatch *batch, const MoteDrawnInstance *drawn) {
    const MotePageList *page_list = &batch->emitters.items[drawn->row].page_list;
    if (page_list->pages) MOTE_PREFETCH(mote_pool_page(batch->gpu_batch.pool, page_list->last));
}

static MoteStatus list_item(const Listing *listing, const MoteEntry *entry, MoteDrawItem item) {
    const MotePipeline *pipeline = item.batch->pipeline;
    MOTE_TRY(mote_draw_list_open(listing->render, item));
    const MoteDrawnInstance *drawn = first_instance(listing, entry);
    for (const MoteDrawnInstance *end = drawn + entry->cluster.count; drawn < end; drawn++) {
        if (end - drawn > 4) prefetch_pages(entry->batch, drawn + 4);
        MOTE_TRY((pipeline->stateless                          ? list_stateless
                  : pipeline->renderer == MOTE_RENDERER_RIBBON ? list_ribbon
                                                               : list_stored)(listing, entry->batch, drawn));
    }
    return MOTE_OK;
}

static bool splats_slabs(const Listing *listing, const MotePipeline *pipeline) {
    return pipeline->is_specialised && pipeline->splats && !pipeline->hides_heads &&
           mote_render_can_splat_slabs(pipeline) && mote_render_takes_splats(listing->render);
}

MOTE_ALWAYS_INLINE void prefetch_entries(const Listing *listing, const MoteEntry *entry) {
    if (entry + 6 >= listing->order->entries.items + listing->order->entries.count) return;
    mote_prefetch(entry[6].batch, sizeof *entry->batch);
    mote_prefetch(entry[4].batch->gpu_batch.pipeline, sizeof(MotePipeline));
    MOTE_PREFETCH(&entry[4].batch->emitters.items[first_instance(listing, entry + 4)->row]);
    prefetch_pages(entry[2].batch, first_instance(listing, entry + 2));
}

static MoteStatus list_entry(const Listing *listing, const MoteEntry *entry, bool splats) {
    prefetch_entries(listing, entry);
    MoteDrawItem item = {
        .batch = &entry->batch->gpu_batch, .splats = splats, .is_seen = entry->is_seen, .pages = entry->pages};
    const MotePipeline *pipeline = item.batch->pipeline;
    item.is_trails = pipeline->trail_points;
    if (item.is_trails) MOTE_TRY(list_item(listing, entry, item));
    item.is_trails = false;
    if (pipeline->hides_heads || splats_slabs(listing, pipeline)) return MOTE_OK;
    for (; item.piece <= pipeline->ghosts; item.piece++) MOTE_TRY(list_item(listing, entry, item));
    return MOTE_OK;
}

/* Leaves in a batch's rows or its runs only the instances that these entries have of it. */
static MoteStatus select_instances(const Listing *listing, const MoteEntry *entry, const MoteEntry *end) {
    MoteWorld *world = listing->world;
    MoteEmitterBatch *batch = entry->batch;
    const MoteEffect *effect = entry->cluster.effect;
    bool stateless = batch->gpu_batch.pipeline->stateless;
    if (stateless) MOTE_TRY(mote_stateless_begin(world, effect, batch));
    for (uint32_t row = 0; row < effect->rows.count && !stateless; row++)
        mote_gpu_batch_row(&batch->gpu_batch, &world->shared.rows, row)->scale = 0;
    for (; entry < end; entry++) {
        for (uint32_t i = 0; i < entry->cluster.count && entry->batch == batch; i++) {
            MoteInstance *instance = first_instance(listing, entry)[i].instance;
            if (stateless) {
                mote_stateless_list(world, batch, instance);
            } else {
                mote_row_write(world, batch, instance, &(MoteRowStep){0, 1, 1});
            }
        }
    }
    if (stateless) return mote_stateless_end(world, batch);
    world->shared.rows.sent = (MoteSlice){0};
    return MOTE_OK;
}

/* Splats the batch of one entry, for all that it has up to `end`. */
static MoteStatus splat_slabs(const Listing *listing, const MoteEntry *entry, const MoteEntry *end) {
    const MoteEffect *effect = entry->cluster.effect;
    MoteEmitterBatch *batch = entry->batch;
    bool selects =
        batch->gpu_batch.pipeline->stateless || entry->cluster.count < effect->rows.count - effect->free_rows.count;
    MOTE_TRY(mote_draw_list_flush(listing->render));
    if (selects) MOTE_TRY(select_instances(listing, entry, end));
    MOTE_TRY(mote_render_splat_slabs(listing->render, &batch->gpu_batch));
    return selects && !batch->gpu_batch.pipeline->stateless ? mote_rows_refresh(listing->world, effect, batch)
                                                            : MOTE_OK;
}

/* The pages of the whole frame, as far as one draw can tell. */
static uint64_t frame_pages(const Listing *listing) {
    const MoteSelection *selection = &listing->order->selection;
    if (selection->groups == UINT64_MAX && mote_selects_all_layers(selection)) return listing->order->pages;
    uint64_t pages = 0;
    for (const MotePool *pool = listing->world->shared.pools; pool; pool = pool->next) pages += pool->used;
    return MOTE_MAX(pages, listing->order->pages);
}

/* A frame that is split into several draws must not have that many more resolves. */
static bool is_worth_splatting(const Listing *listing, uint64_t pages) {
    if (pages * SPLATTED_SHARE < listing->order->pages) return false;
    return 2 * pages >= listing->order->pages || pages * SPLATTED_SHARE >= frame_pages(listing);
}

/* Added light needs no order, so the batches that are splatted from their slabs go first, once each. */
static MoteStatus draw_additive(const Listing *listing, const MoteEntry *first, const MoteEntry *end) {
    uint64_t pages = 0;
    uint64_t sequence = ++listing->world->additive_sequences;
    for (const MoteEntry *entry = first; entry < end; entry++) {
        pages += entry->is_seen ? entry->pages : 0;
        if (!entry->is_specialised || !splats_slabs(listing, entry->batch->gpu_batch.pipeline) ||
            entry->batch->splatted_sequence == sequence)
            continue;
        entry->batch->splatted_sequence = sequence;
        MOTE_TRY(splat_slabs(listing, entry, end));
    }
    bool splats = mote_render_takes_splats(listing->render) && is_worth_splatting(listing, pages);
    for (const MoteEntry *entry = first; entry < end; entry++)
        MOTE_TRY(list_entry(listing, entry, splats && entry->is_seen));
    return MOTE_OK;
}

MoteStatus mote_entries_draw(MoteWorld *world, MoteRenderContext *render, const MoteDrawOrder *order, uint32_t first,
                             uint32_t count) {
    Listing listing = {world, render, order};
    const MoteEntry *entry = order->entries.items + first;
    const MoteEntry *end = entry + count;
    for (const MoteEntry *each = entry; each < end; each++) {
        if (each->is_specialised && each->batch->gpu_batch.pipeline->stateless)
            MOTE_TRY(mote_stateless_begin(world, each->cluster.effect, each->batch));
    }
    while (entry < end) {
        const MoteEntry *next = entry + 1;
        while (entry->is_additive && next < end && next->is_additive) next++;
        MOTE_TRY(entry->is_additive ? draw_additive(&listing, entry, next) : list_entry(&listing, entry, false));
        entry = next;
    }
    return mote_draw_list_flush(render);
}
