#include "runtime/scene/view/draw_batch.h"

#include "runtime/gpu/render/sorting.h"
#include "runtime/scene/paged/child_state.h"
#include "runtime/scene/paged/ribbon_strips.h"
#include "runtime/scene/paged/stateless.h"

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
    bool stateless = entry->batch->gpu_batch.pipeline->stateless;
    for (MoteInstance *instance = entry->effect->oldest; instance; instance = instance->newer) {
        const MoteEmitter *emitter = &entry->batch->emitters.items[instance->row];
        if (instance->hidden || instance->out_of_sight || (mote_emitter_pages(emitter) == 0 && !stateless)) continue;
        keys[(*count)++] = sort_key(mote_depth_of(camera, mote_emitter_node(instance, emitter)), instance->row);
    }
    sort_keys(keys, keys + *count, *count);
    return MOTE_OK;
}

static MoteStatus draw_stateless(MoteWorld *world, const MoteCamera *camera, MoteRenderContext *render,
                                 const MoteEntry *entry) {
    MoteGpuBatch *gpu_batch = &entry->batch->gpu_batch;
    uint32_t count = 0;
    MOTE_TRY(sort_rows(world, camera, entry, &count));
    MOTE_TRY(mote_stateless_begin(world, entry->effect, entry->batch));
    for (uint32_t i = 0; i < count; i++) {
        mote_stateless_list(world, entry->batch, entry->effect->rows.items[(uint32_t)world->sort_keys.items[i]]);
    }
    if (gpu_batch->run_pages == 0) return MOTE_OK;
    MOTE_TRY(mote_stateless_end(world, entry->batch));
    if (gpu_batch->pipeline->sorts) return mote_render_sorted_runs(render, gpu_batch);
    if (gpu_batch->pipeline->splats && mote_render_takes_splats(render)) return mote_render_splat(render, gpu_batch);
    return mote_render_listed(render, gpu_batch, MOTE_KERNEL_QUADS, NULL,
                              (MoteDrawRange){.pages = gpu_batch->run_pages});
}

static uint32_t list_pages(const MoteGpuBatch *gpu_batch, const MoteEmitter *emitter, uint32_t *pages) {
    uint32_t count = mote_page_list_list(&gpu_batch->pool, &emitter->page_list, pages);
    return count +
           (emitter->child_state ? mote_page_reserve_list(&emitter->child_state->page_reserve, pages + count) : 0);
}

static MoteStatus draw_ribbons(MoteWorld *world, const MoteCamera *camera, MoteRenderContext *render,
                               const MoteEntry *entry) {
    MoteGpuBatch *gpu_batch = &entry->batch->gpu_batch;
    uint32_t count = 0;
    MOTE_TRY(sort_rows(world, camera, entry, &count));
    MOTE_TRY(MOTE_RESERVE(world->page_order, gpu_batch->pool.used));
    MoteRibbonSpan *spans = malloc(((size_t)gpu_batch->pool.used + count) * sizeof *spans);
    if (!spans) return MOTE_FAIL_MEMORY();
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = (uint32_t)world->sort_keys.items[i];
        uint32_t pages = list_pages(gpu_batch, &entry->batch->emitters.items[row], world->page_order.items);
        listed += mote_ribbon_strip_list(entry->batch, entry->effect->rows.items[row], world->page_order.items, pages,
                                         spans + listed);
    }
    MoteStatus status = mote_render_ribbons(render, gpu_batch, spans, listed);
    free(spans);
    return status;
}

static MoteStatus draw_stored(MoteWorld *world, const MoteCamera *camera, MoteRenderContext *render,
                              const MoteEntry *entry) {
    MoteGpuBatch *gpu_batch = &entry->batch->gpu_batch;
    const MotePipeline *pipeline = gpu_batch->pipeline;
    if (pipeline->renderer == MOTE_RENDERER_RIBBON) return draw_ribbons(world, camera, render, entry);
    bool splats = pipeline->splats && mote_render_takes_splats(render);
    if (splats && !pipeline->trail_points) return mote_render_splat(render, gpu_batch);
    uint32_t count = 0;
    MOTE_TRY(sort_rows(world, camera, entry, &count));
    MOTE_TRY(MOTE_RESERVE(world->page_order, 2 * (size_t)gpu_batch->pool.used));

    uint32_t *order = world->page_order.items;
    uint32_t pages = 0;
    uint32_t in_page_reserves = 0;
    for (uint32_t i = 0; i < count; i++) {
        const MoteEmitter *emitter = &entry->batch->emitters.items[(uint32_t)world->sort_keys.items[i]];
        pages += list_pages(gpu_batch, emitter, order + pages);
        if (emitter->child_state) in_page_reserves += emitter->child_state->page_reserve.pages.count;
    }
    if (pipeline->sorts) return mote_render_sorted(render, gpu_batch, order, pages);
    if (pipeline->trail_points) MOTE_TRY(mote_render_pages(render, gpu_batch, MOTE_KERNEL_TRAILS, order, pages));
    if (pipeline->hides_heads) return MOTE_OK;
    if (splats) return mote_render_splat(render, gpu_batch);
    if (in_page_reserves && pipeline->renderer == MOTE_RENDERER_SPRITE)
        return mote_render_filtered_quads(render, gpu_batch, order, pages);
    return mote_render_pages(render, gpu_batch, MOTE_KERNEL_QUADS, order, pages);
}

MoteStatus mote_emitter_batch_draw(MoteWorld *world, const MoteCamera *camera, MoteRenderContext *render,
                                   const MoteEntry *entry) {
    const MotePipeline *pipeline = entry->batch->gpu_batch.pipeline;
    if (pipeline->renderer != MOTE_RENDERER_FLARE)
        return (pipeline->stateless ? draw_stateless : draw_stored)(world, camera, render, entry);
    for (render->view.piece = 0; render->view.piece <= pipeline->ghosts; render->view.piece++) {
        MOTE_TRY(mote_render_send_view(render));
        MOTE_TRY((pipeline->stateless ? draw_stateless : draw_stored)(world, camera, render, entry));
    }
    return MOTE_OK;
}
