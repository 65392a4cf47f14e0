#include "runtime/scene/view/draw_batch.h"

#include "runtime/gpu/render/sorting.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/stateless.h"
#include "runtime/scene/paged/ribbon_strips.h"

float mote_depth_of(const MoteCamera *camera, MoteNode *node) {
    const double *position = mote_node_pose(node)->position;
    double depth = 0;
    for (int i = 0; i < 3; i++) depth += (position[i] - camera->position[i]) * camera->forward[i];
    return (float)depth;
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

/* Leaves the rows of the instances that show in the low words of the world's sort keys, from back to front. */
static MoteStatus sort_rows(MoteWorld *world, const MoteCamera *camera, const MoteEntry *entry, uint32_t *count) {
    MOTE_TRY(MOTE_RESERVE(world->sort_keys, 2 * (size_t)entry->effect->rows.count));
    uint64_t *keys = world->sort_keys.items;
    bool stateless = entry->group->batch.kit->stateless;
    for (MoteInstance *instance = entry->effect->oldest; instance; instance = instance->newer) {
        const MoteEmitter *emitter = &entry->group->emitters.items[instance->row];
        if (instance->hidden || instance->out_of_sight || (mote_emitter_pages(emitter) == 0 && !stateless)) continue;
        keys[(*count)++] = sort_key(mote_depth_of(camera, mote_emitter_node(instance, emitter)), instance->row);
    }
    sort_keys(keys, keys + *count, *count);
    return MOTE_OK;
}

static MoteStatus draw_stateless(MoteWorld *world, const MoteCamera *camera, MoteDrawing *drawing,
                                 const MoteEntry *entry) {
    MoteBatch *batch = &entry->group->batch;
    uint32_t count = 0;
    MOTE_TRY(sort_rows(world, camera, entry, &count));
    MOTE_TRY(mote_stateless_begin(world, entry->effect, entry->group));
    for (uint32_t i = 0; i < count; i++) {
        mote_stateless_list(world, entry->group, entry->effect->rows.items[(uint32_t)world->sort_keys.items[i]]);
    }
    if (batch->run_pages == 0) return MOTE_OK;
    MOTE_TRY(mote_stateless_end(world, entry->group));
    if (batch->kit->sorts) return mote_drawing_sorted_runs(drawing, batch);
    if (batch->kit->splats && mote_drawing_takes_splats(drawing)) return mote_drawing_splat(drawing, batch);
    return mote_drawing_listed(drawing, batch, MOTE_KERNEL_QUADS, NULL, (MoteListing){.pages = batch->run_pages});
}

static uint32_t list_pages(const MoteBatch *batch, const MoteEmitter *emitter, uint32_t *pages) {
    uint32_t count = mote_chain_list(&batch->pool, &emitter->chain, pages);
    return count + (emitter->kin ? mote_nursery_list(&emitter->kin->nursery, pages + count) : 0);
}

static MoteStatus draw_ribbons(MoteWorld *world, const MoteCamera *camera, MoteDrawing *drawing,
                               const MoteEntry *entry) {
    MoteBatch *batch = &entry->group->batch;
    uint32_t count = 0;
    MOTE_TRY(sort_rows(world, camera, entry, &count));
    MOTE_TRY(MOTE_RESERVE(world->page_order, batch->pool.used));
    MoteReach *reaches = malloc(((size_t)batch->pool.used + count) * sizeof *reaches);
    if (!reaches) return MOTE_FAIL_MEMORY();
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = (uint32_t)world->sort_keys.items[i];
        uint32_t pages = list_pages(batch, &entry->group->emitters.items[row], world->page_order.items);
        listed += mote_strand_list(entry->group, entry->effect->rows.items[row], world->page_order.items, pages,
                                   reaches + listed);
    }
    MoteStatus status = mote_drawing_ribbons(drawing, batch, reaches, listed);
    free(reaches);
    return status;
}

static MoteStatus draw_stored(MoteWorld *world, const MoteCamera *camera, MoteDrawing *drawing,
                              const MoteEntry *entry) {
    MoteBatch *batch = &entry->group->batch;
    const MoteKit *kit = batch->kit;
    if (kit->form == MOTE_FORM_RIBBON) return draw_ribbons(world, camera, drawing, entry);
    bool splats = kit->splats && mote_drawing_takes_splats(drawing);
    if (splats && !kit->trail_points) return mote_drawing_splat(drawing, batch);
    uint32_t count = 0;
    MOTE_TRY(sort_rows(world, camera, entry, &count));
    MOTE_TRY(MOTE_RESERVE(world->page_order, 2 * (size_t)batch->pool.used));

    uint32_t *order = world->page_order.items;
    uint32_t pages = 0;
    uint32_t in_nurseries = 0;
    for (uint32_t i = 0; i < count; i++) {
        const MoteEmitter *emitter = &entry->group->emitters.items[(uint32_t)world->sort_keys.items[i]];
        pages += list_pages(batch, emitter, order + pages);
        if (emitter->kin) in_nurseries += emitter->kin->nursery.pages.count;
    }
    if (kit->sorts) return mote_drawing_sorted(drawing, batch, order, pages);
    if (kit->trail_points) MOTE_TRY(mote_drawing_pages(drawing, batch, MOTE_KERNEL_TRAILS, order, pages));
    if (kit->hides_heads) return MOTE_OK;
    if (splats) return mote_drawing_splat(drawing, batch);
    if (in_nurseries && kit->form == MOTE_FORM_SPRITE) return mote_drawing_sifted_quads(drawing, batch, order, pages);
    return mote_drawing_pages(drawing, batch, MOTE_KERNEL_QUADS, order, pages);
}

MoteStatus mote_group_draw(MoteWorld *world, const MoteCamera *camera, MoteDrawing *drawing, const MoteEntry *entry) {
    const MoteKit *kit = entry->group->batch.kit;
    if (kit->form != MOTE_FORM_FLARE)
        return (kit->stateless ? draw_stateless : draw_stored)(world, camera, drawing, entry);
    for (drawing->view.piece = 0; drawing->view.piece <= kit->ghosts; drawing->view.piece++) {
        MOTE_TRY(mote_drawing_send_view(drawing));
        MOTE_TRY((kit->stateless ? draw_stateless : draw_stored)(world, camera, drawing, entry));
    }
    return MOTE_OK;
}
