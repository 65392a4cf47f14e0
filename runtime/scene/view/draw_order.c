#include "runtime/scene/view/draw_order.h"

#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/instance_data.h"
#include "runtime/scene/paged/stateless.h"
#include "runtime/scene/prefetch.h"

enum { FEW_KEYS = 24, STATELESS_PAGES = 1024, PREFETCH_CLUSTERS = 4, PREFETCH_ROWS = 6 };

/* An entry's rank has one of these above its place in the order of depth. */
enum { RANK_OPAQUE, RANK_DECAL, RANK_BY_DEPTH, RANK_FLARE, RANK_SHIFT = 30 };

/* A key whose high word grows as the depth falls, over an index. */
static uint64_t sort_key(float depth, uint32_t index) {
    uint32_t bits = 0;
    depth += 0.0F; /* no negative zero */
    memcpy(&bits, &depth, sizeof bits);
    return (uint64_t)(bits >> 31 ? bits : bits ^ 0x7fffffffU) << 32 | index;
}

static void sort_few(uint64_t *keys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        uint32_t place = i;
        for (; place > 0 && keys[place - 1] > key; place--) keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

/* In 2D all keys have one depth, and so are in order from the start. */
static bool is_sorted(const uint64_t *keys, uint32_t count) {
    uint32_t i = 1;
    while (i < count && keys[i - 1] < keys[i]) i++;
    return i >= count;
}

/* A stable radix sort by the high word, several times as fast as qsort for ten thousand instances. There must be room
 * for as many keys again. */
static void sort_keys(uint64_t *keys, uint32_t count) {
    uint64_t *spare = keys + count;
    if (count <= FEW_KEYS) sort_few(keys, count);
    if (count <= FEW_KEYS || is_sorted(keys, count)) return;
    for (int shift = 32; shift < 64; shift += 8) {
        uint32_t starts[257] = {0};
        for (uint32_t i = 0; i < count; i++) starts[(keys[i] >> shift & 255) + 1]++;
        for (int digit = 1; digit < 256; digit++) starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++) spare[starts[keys[i] >> shift & 255]++] = keys[i];
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
}

/* Gives whether the instance has anything to add to this view. One that has slept since it was measured is just where
 * its bounds say. */
static bool sight(MoteWorld *world, MoteDrawOrder *order, MoteDrawnInstance *drawn, const MoteFrustum *frustum,
                  bool is_shadow) {
    MoteInstance *instance = drawn->instance;
    const MoteDefinition *definition = &instance->effect->definition;
    if (!is_shadow && !isinf(definition->max_distance.base)) mote_instance_measure_distance(world, instance, frustum);
    bool is_left_out = instance->hidden || instance->out_of_sight;
    if (!is_left_out) drawn->sighting = mote_instance_sight(instance, frustum);
    if (definition->sleeps) mote_instance_notice_changes(instance);
    bool is_still = instance->asleep && instance->bounds.is_final;
    if (definition->sleeps) mote_instance_note_sighting(world, instance, frustum, drawn->sighting.is_seen);
    if (!instance->asleep) instance->bounds.is_final = false;
    order->visible_instances += drawn->sighting.is_seen;
    order->has_other_casters |= is_still && definition->casts;
    return !is_left_out && (drawn->sighting.is_seen || !is_still);
}

static MoteStatus add_cluster(MoteDrawOrder *order, MoteCluster cluster, float depth) {
    MOTE_TRY(MOTE_PUSH(order->cluster_keys, sort_key(depth, order->clusters.count)));
    return MOTE_PUSH(order->clusters, cluster);
}

/* All instances of a cluster have some depth in common, and the cluster is drawn at that depth. So of two instances
 * that do not overlap, the nearer is always drawn later. One that is not seen shares a cluster only with others like
 * it, and so moves none that is. */
static MoteStatus find_clusters(MoteDrawOrder *order, MoteEffect *effect, uint32_t first) {
    const MoteDrawnInstance *instances = order->instances.items;
    for (uint32_t end = first; first < order->instances.count; first = end) {
        MoteSighting common = instances[first].sighting;
        for (end = first + 1; end < order->instances.count; end++) {
            MoteSighting next = instances[end].sighting;
            if (next.is_seen != common.is_seen || next.near > common.far || next.far < common.near) break;
            common = (MoteSighting){MOTE_MAX(common.near, next.near), MOTE_MIN(common.far, next.far), next.depth,
                                    next.is_seen};
        }
        MOTE_TRY(add_cluster(order, (MoteCluster){effect, first, end - first},
                             MOTE_MIN(MOTE_MAX(common.depth, common.near), common.far)));
    }
    return MOTE_OK;
}

static MoteStatus add_effect(MoteWorld *world, MoteDrawOrder *order, MoteEffect *effect, const MoteFrustum *frustum,
                             bool is_shadow) {
    MOTE_TRY(MOTE_RESERVE(order->unsorted, effect->rows.count));
    MOTE_TRY(MOTE_RESERVE(order->keys, 2 * (size_t)effect->rows.count));
    MOTE_TRY(MOTE_RESERVE(order->instances, (size_t)order->instances.count + effect->rows.count));
    uint32_t count = 0;
    for (MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        MoteDrawnInstance *drawn = &order->unsorted.items[count];
        if (instance->row + PREFETCH_ROWS < effect->rows.count && effect->rows.items[instance->row + PREFETCH_ROWS])
            mote_prefetch_for_sighting(effect->rows.items[instance->row + PREFETCH_ROWS]);
        if (!mote_selects_group(&order->selection, instance->group)) continue;
        *drawn = (MoteDrawnInstance){.instance = instance, .row = instance->row};
        if (!sight(world, order, drawn, frustum, is_shadow)) continue;
        order->keys.items[count] = sort_key(drawn->sighting.depth, count);
        count++;
    }
    if (count > 1) sort_keys(order->keys.items, count);
    uint32_t first = order->instances.count;
    for (int wants_seen = 0; wants_seen < 2; wants_seen++) {
        for (uint32_t i = 0; i < count; i++) {
            const MoteDrawnInstance *drawn = &order->unsorted.items[(uint32_t)order->keys.items[i]];
            if (drawn->sighting.is_seen == wants_seen) order->instances.items[order->instances.count++] = *drawn;
        }
    }
    return find_clusters(order, effect, first);
}

static uint32_t pages_of(const MoteDrawOrder *order, MoteCluster cluster, const MoteEmitterBatch *batch) {
    uint32_t pages = 0;
    for (uint32_t i = cluster.first; i < cluster.first + cluster.count; i++) {
        const MoteDrawnInstance *drawn = &order->instances.items[i];
        if (batch->gpu_batch.pipeline->stateless && mote_stateless_has_particles(batch, drawn->instance))
            return STATELESS_PAGES;
        pages += mote_emitter_pages(&batch->emitters.items[drawn->row]);
    }
    return pages;
}

/* A solid mesh hides and is hidden by its depth, wherever it comes in the order. A decal is part of what it lands on.
 */
static uint32_t rank_of(const MoteEmitterDefinition *definition) {
    const MotePipeline *pipeline = &definition->pipeline;
    if (pipeline->renderer == MOTE_RENDERER_FLARE) return RANK_FLARE;
    if (pipeline->renderer == MOTE_RENDERER_DECAL) return RANK_DECAL;
    bool is_solid = pipeline->blend == MOTE_BLEND_CUTOUT && !pipeline->ignores_depth && !definition->flat;
    return pipeline->renderer == MOTE_RENDERER_MESH && is_solid ? RANK_OPAQUE : RANK_BY_DEPTH;
}

/* With nothing drawn between them, two clusters lose nothing by being sorted as one, and those of their instances that
 * overlap gain. */
static bool join_last_entry(MoteDrawOrder *order, const MoteEntry *entry) {
    const MotePipeline *pipeline = entry->batch->gpu_batch.pipeline;
    if (!pipeline->sorts_by_depth || pipeline->trail_points || order->entries.count == 0) return false;
    MoteEntry *last = &order->entries.items[order->entries.count - 1];
    if (last->batch != entry->batch || last->is_seen != entry->is_seen ||
        last->cluster.first + last->cluster.count != entry->cluster.first)
        return false;
    last->cluster.count += entry->cluster.count;
    last->pages += entry->pages;
    return true;
}

static MoteStatus add_entry(MoteWorld *world, MoteDrawOrder *order, MoteCluster cluster, MoteEmitterBatch *batch) {
    const MotePipeline *pipeline = batch->gpu_batch.pipeline;
    uint32_t pages = pages_of(order, cluster, batch);
    if (pages == 0) return MOTE_OK;
    if (!pipeline->stateless) MOTE_TRY(mote_rows_need(world, cluster.effect, batch));
    bool is_flare = pipeline->renderer == MOTE_RENDERER_FLARE;
    bool is_seen = order->instances.items[cluster.first + cluster.count - 1].sighting.is_seen;
    order->pages += is_seen ? pages : 0;
    bool is_haze = pipeline->blend == MOTE_BLEND_DISTORT;
    order->has_hazes |= is_haze;
    order->has_soft |= is_haze ? is_seen : pipeline->is_soft;
    order->has_lit |= pipeline->is_lit;
    order->has_casters |= pipeline->casts;
    MoteEntry entry = {cluster,
                       batch,
                       batch->definition->layer,
                       rank_of(batch->definition) << RANK_SHIFT | order->entries.count,
                       pages,
                       pipeline->blend == MOTE_BLEND_ADD && !is_flare,
                       pipeline->is_specialised,
                       is_seen};
    return join_last_entry(order, &entry) ? MOTE_OK : MOTE_PUSH(order->entries, entry);
}

/* Flares are added with what is drawn by its depth. */
static MoteStatus add_entries(MoteWorld *world, MoteDrawOrder *order, MoteCluster cluster, uint32_t rank,
                              bool is_shadow) {
    for (MoteEmitterBatch *batch = cluster.effect->batches; batch->definition; batch++) {
        if (batch->muted || MOTE_MIN(rank_of(batch->definition), (uint32_t)RANK_BY_DEPTH) != rank ||
            (is_shadow && !batch->gpu_batch.pipeline->casts) ||
            !mote_selects_layer(&order->selection, batch->definition->layer))
            continue;
        MOTE_TRY(add_entry(world, order, cluster, batch));
    }
    return MOTE_OK;
}

/* Decals that overlap must not swap as the camera moves, so their instances are listed again, with the oldest first. */
static MoteStatus add_decals(MoteWorld *world, MoteDrawOrder *order, MoteCluster all, bool is_shadow) {
    MoteCluster by_age = {all.effect, order->instances.count, all.count};
    for (int wants_seen = 0; wants_seen < 2; wants_seen++) {
        for (const MoteDrawnInstance *drawn = order->unsorted.items; drawn < order->unsorted.items + all.count;
             drawn++) {
            if (drawn->sighting.is_seen == wants_seen) MOTE_TRY(MOTE_PUSH(order->instances, *drawn));
        }
    }
    return add_entries(world, order, by_age, RANK_DECAL, is_shadow);
}

/* The picture is copied only once, so all hazes are drawn together. Only what lies behind them all has been drawn by
 * then, and so none of them shifts what is in front of it. If none is seen, they are left out. */
static MoteStatus gather_hazes(MoteDrawOrder *order) {
    MoteEntry *entries = order->entries.items;
    uint32_t others = 0;
    uint32_t first_haze = 0;
    order->hazes.count = 0;
    bool is_seen = false;
    for (uint32_t i = 0; i < order->entries.count; i++) {
        if (entries[i].batch->gpu_batch.pipeline->blend != MOTE_BLEND_DISTORT) {
            entries[others++] = entries[i];
            continue;
        }
        if (entries[i].is_seen && !is_seen) first_haze = others;
        is_seen |= entries[i].is_seen;
        MOTE_TRY(MOTE_PUSH(order->hazes, entries[i]));
    }
    if (!is_seen) order->hazes.count = 0;
    MoteEntry *first = entries + first_haze;
    memmove(first + order->hazes.count, first, (others - first_haze) * sizeof *entries);
    memcpy(first, order->hazes.items, order->hazes.count * sizeof *entries);
    order->entries.count = others + order->hazes.count;
    return MOTE_OK;
}

static int entry_order(const void *first, const void *second) {
    const MoteEntry *a = first;
    const MoteEntry *b = second;
    if (a->layer != b->layer) return a->layer < b->layer ? -1 : 1;
    return a->rank < b->rank ? -1 : 1;
}

/* Most worlds have one layer, and are in order already. */
static void sort_by_layer(MoteDrawOrder *order) {
    for (uint32_t i = 1; i < order->entries.count; i++) {
        if (entry_order(&order->entries.items[i - 1], &order->entries.items[i]) < 0) continue;
        qsort(order->entries.items, order->entries.count, sizeof(MoteEntry), entry_order);
        return;
    }
}

static MoteCluster cluster_at(const MoteDrawOrder *order, uint32_t place) {
    return order->clusters.items[(uint32_t)order->cluster_keys.items[place]];
}

/* Whether any of an effect's emitters is in a selected layer. The others still cast shadows on those that are. */
static bool select_layers(MoteDrawOrder *order, const MoteEffect *effect) {
    bool has_any = false;
    for (const MoteEmitterBatch *batch = effect->batches; batch && batch->definition; batch++)
        has_any |= mote_selects_layer(&order->selection, batch->definition->layer);
    for (const MoteInstance *each = effect->oldest; each && effect->definition.casts; each = each->newer)
        order->has_other_casters |= mote_selects_group(&order->selection, each->group);
    return has_any;
}

MoteStatus mote_draw_order_make(MoteWorld *world, MoteDrawOrder *order, const MoteFrustum *frustum, bool is_shadow) {
    order->entries.count = order->instances.count = order->clusters.count = order->cluster_keys.count = 0;
    order->visible_instances = 0;
    order->pages = 0;
    order->has_soft = order->has_lit = order->has_casters = order->has_other_casters = order->has_hazes = false;
    for (uint32_t i = 0; i < world->effects.count; i++) {
        MoteEffect *effect = world->effects.items[i];
        mote_prefetch_effects(world, i, MOTE_PASS_SIGHTING);
        if (!effect->oldest || (is_shadow && !effect->definition.casts)) continue;
        if (!mote_selects_all_layers(&order->selection) && !select_layers(order, effect)) continue;
        uint32_t first = order->instances.count;
        MOTE_TRY(add_effect(world, order, effect, frustum, is_shadow));
        MoteCluster all = {effect, first, order->instances.count - first};
        if (effect->definition.has_meshes) MOTE_TRY(add_entries(world, order, all, RANK_OPAQUE, is_shadow));
        if (effect->definition.has_decals) MOTE_TRY(add_decals(world, order, all, is_shadow));
    }
    MOTE_TRY(MOTE_RESERVE(order->cluster_keys, 2 * (size_t)order->clusters.count));
    sort_keys(order->cluster_keys.items, order->clusters.count);
    for (uint32_t i = 0; i < order->clusters.count; i++) {
        const MoteEmitterBatch *ahead = i + PREFETCH_CLUSTERS < order->clusters.count
                                            ? cluster_at(order, i + PREFETCH_CLUSTERS).effect->batches
                                            : NULL;
        if (ahead && ahead->definition) {
            MOTE_PREFETCH(ahead->emitters.items);
            MOTE_PREFETCH(ahead->definition);
            mote_prefetch(&ahead->definition->pipeline, sizeof(MotePipeline));
        }
        MOTE_TRY(add_entries(world, order, cluster_at(order, i), RANK_BY_DEPTH, is_shadow));
    }
    sort_by_layer(order);
    return order->has_hazes ? gather_hazes(order) : MOTE_OK;
}

void mote_draw_order_destroy(MoteDrawOrder *order) {
    if (!order) return;
    MOTE_FREE(order->entries);
    MOTE_FREE(order->instances);
    MOTE_FREE(order->unsorted);
    MOTE_FREE(order->hazes);
    MOTE_FREE(order->clusters);
    MOTE_FREE(order->cluster_keys);
    MOTE_FREE(order->keys);
    free(order);
}
