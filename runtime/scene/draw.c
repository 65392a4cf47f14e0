#include "runtime/scene/draw.h"

#include <string.h>

#include "runtime/gpu/drawing.h"
#include "runtime/scene/rows.h"
#include "runtime/scene/update.h"

typedef struct Entry {
    double layer;
    float depth;
    uint32_t place; /* among the effects, and then their emitters */
    MoteEffect *effect;
    MoteGroup *group;
} Entry;

typedef MOTE_ARRAY(Entry) Entries;

static float depth_of(const MoteCamera *camera, MoteNode *node) {
    const double *position = mote_node_pose(node)->position;
    double depth = 0;
    for (int i = 0; i < 3; i++) depth += (position[i] - camera->position[i]) * camera->forward[i];
    return (float)depth;
}

static float nearest_depth(const MoteCamera *camera, const MoteEffect *effect) {
    float nearest = INFINITY;
    for (MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        float depth = depth_of(camera, &instance->node);
        if (!instance->hidden && depth < nearest) nearest = depth;
    }
    return nearest;
}

static int entry_order(const void *first, const void *second) {
    const Entry *a = first;
    const Entry *b = second;
    if (a->layer != b->layer) return a->layer < b->layer ? -1 : 1;
    if (a->depth != b->depth) return a->depth > b->depth ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

static MoteStatus list_entries(MoteWorld *world, const MoteCamera *camera, Entries *entries) {
    Entry entry = {0};
    MOTE_FOR_GROUPS(world, effect, group) {
        if (group->batch.pool.used == 0) continue;
        if (world->rows_stale) MOTE_TRY(mote_rows_refresh(world, effect, group));
        if (entry.effect != effect && world->effects.count > 1) entry.depth = nearest_depth(camera, effect);
        entry = (Entry){group->definition->layer, entry.depth, entries->count, effect, group};
        MOTE_TRY(MOTE_PUSH(*entries, entry));
    }
    world->rows_stale = false;
    if (entries->count > 1) qsort(entries->items, entries->count, sizeof(Entry), entry_order);
    return MOTE_OK;
}

/* A key whose high word grows as the depth falls, over the row. */
static uint64_t sort_key(float depth, uint32_t row) {
    uint32_t bits = 0;
    depth += 0.0F; /* no negative zero */
    memcpy(&bits, &depth, sizeof bits);
    return (uint64_t)(bits >> 31 ? bits : bits ^ 0x7fffffffU) << 32 | row;
}

/* A stable radix sort by the high word, several times as fast as qsort for ten thousand instances. */
static void sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count) {
    for (int shift = 32; shift < 64 && count > 1; shift += 8) {
        uint32_t starts[257] = {0};
        for (uint32_t i = 0; i < count; i++) starts[(keys[i] >> shift & 255) + 1]++;
        for (int digit = 1; digit < 256; digit++) starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++) spare[starts[keys[i] >> shift & 255]++] = keys[i];
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
}

static MoteStatus draw_in_order(MoteWorld *world, const MoteCamera *camera, MoteDrawing *drawing, const Entry *entry) {
    MoteBatch *batch = &entry->group->batch;
    const MoteEmitter *emitters = entry->group->emitters.items;
    MOTE_TRY(MOTE_RESERVE(world->sort_keys, 2 * (size_t)entry->effect->rows.count));
    MOTE_TRY(MOTE_RESERVE(world->page_order, batch->pool.used));

    uint64_t *keys = world->sort_keys.items;
    uint32_t count = 0;
    for (MoteInstance *instance = entry->effect->oldest; instance; instance = instance->newer) {
        const MoteEmitter *emitter = &emitters[instance->row];
        if (instance->hidden || emitter->chain.pages == 0) continue;
        keys[count++] = sort_key(depth_of(camera, mote_emitter_node(instance, emitter)), instance->row);
    }
    sort_keys(keys, keys + count, count);

    uint32_t pages = 0;
    for (uint32_t i = 0; i < count; i++) {
        const MoteChain *chain = &emitters[(uint32_t)keys[i]].chain;
        for (uint32_t n = 0, number = chain->first; n < chain->pages; n++) {
            world->page_order.items[pages++] = number;
            number = mote_pool_page(&batch->pool, number)->next;
        }
    }
    return mote_drawing_quads(drawing, batch, world->page_order.items, pages);
}

static MoteStatus draw_entries(MoteWorld *world, const MoteCamera *camera, MoteSurface *surface,
                               const Entries *entries) {
    MoteDrawing drawing = {.gpu = &world->gpu, .surface = surface, .view.splat_limit = world->options.splat_limit};
    mote_camera_view(*camera, surface->width, surface->height, &drawing.view);
    MoteStatus status = mote_drawing_begin(&drawing);
    for (uint32_t i = 0; i < entries->count && status == MOTE_OK; i++) {
        const Entry *entry = &entries->items[i];
        MoteBatch *batch = &entry->group->batch;
        status = mote_drawing_can_splat(&drawing, batch) ? mote_drawing_splat(&drawing, batch)
                                                         : draw_in_order(world, camera, &drawing, entry);
    }
    mote_drawing_end(&drawing);
    return status;
}

/* All at the first such draw, so that no later spawn or reload compiles any. */
static MoteStatus compile_for_plain_surfaces(MoteWorld *world) {
    MOTE_FOR_GROUPS(world, effect, group) {
        MOTE_TRY(mote_kit_compile_drawing(&world->gpu, group->batch.kit, world->options.splat_limit, true));
    }
    world->gpu.draws_plain = true;
    return MOTE_OK;
}

MoteStatus mote_world_draw(MoteWorld *world, const MoteCamera *camera, MoteSurface *surface) {
    world->gpu.dispatches = world->gpu.draws = 0;
    MOTE_TRY(mote_world_settle(world));
    if (surface->plain && !world->gpu.draws_plain) MOTE_TRY(compile_for_plain_surfaces(world));
    Entries entries = {0};
    MoteStatus status = list_entries(world, camera, &entries);
    mote_timer_start(&world->draw_timer);
    if (status == MOTE_OK && entries.count && surface->width > 0 && surface->height > 0) {
        status = draw_entries(world, camera, surface, &entries);
    }
    mote_timer_stop(&world->draw_timer);
    MOTE_FREE(entries);
    world->draw_dispatches = world->gpu.dispatches;
    world->draws = world->gpu.draws;
    return status;
}
