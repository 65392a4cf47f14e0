#include "runtime/gpu/render/render_context.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/render/depth_copy.h"
#include "runtime/gpu/render/primitives.h"
#include "runtime/gpu/gl/raster.h"
#include "runtime/gpu/particles/stateless_runs.h"
#include "runtime/gpu/render/vertex_prepass.h"
#include "runtime/gpu/particles/shared_kernels.h"

/* The light buffer is laid out in shaders/render/splats/accumulators.glsl. */
enum {
    BOUNDS_BYTES = BOUNDS_WORDS * sizeof(uint32_t),
    LIGHT_PIXEL_BYTES = 3 * sizeof(uint32_t),
    PACKED_PIXEL_BYTES = sizeof(uint64_t)
};

/* A stateless batch whose sprites may be wide is drawn this many pages at a time, which keeps its lists under 1 MB. */
enum { WINDOW_PAGES = 1 << 16 };

static MoteStatus set_depth_test(MoteDrawing *drawing, bool test) {
    drawing->view.depth_test = test;
    (test ? glEnable : glDisable)(GL_DEPTH_TEST);
    return mote_drawing_send_view(drawing);
}

/* Without glClipControl, a clip z that runs from 0 is stretched to run from -w, which gives the same depths. */
static void set_clip_range(MoteDrawing *drawing) {
    MoteView *view = &drawing->view;
    if (view->least_z == 0 && !drawing->gpu->context.features.has_clip_control) {
        for (int i = 0; i < 4; i++) view->to_clip[i][2] = 2 * view->to_clip[i][2] - view->to_clip[i][3];
        view->least_z = -1;
    }
    mote_raster_set_zero_to_one(view->least_z == 0);
}

MoteStatus mote_drawing_begin(MoteDrawing *drawing) {
    const MoteSurface *surface = drawing->surface;
    mote_raster_borrow();
    mote_raster_set_viewport(surface->x, surface->y, surface->width, surface->height);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, surface->framebuffer);
    if (surface->is_hosts) mote_raster_mask_other_buffers();
    mote_bind_vertex_array(drawing->gpu->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, drawing->gpu->quad_indices.name);
    glEnablei(GL_BLEND, 0);
    glBlendEquationi(0, GL_FUNC_ADD);
    glBlendFunci(0, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    (surface->plain ? glDisable : glEnable)(GL_FRAMEBUFFER_SRGB);
    glDepthFunc(drawing->view.far_depth > 0 ? GL_LEQUAL : GL_GEQUAL);
    glDepthMask(GL_FALSE);
    set_clip_range(drawing);

    drawing->view.size[0] = (float)surface->width;
    drawing->view.size[1] = (float)surface->height;
    drawing->view.corner[0] = surface->x;
    drawing->view.corner[1] = surface->y;
    return set_depth_test(drawing, surface->has_depth);
}

MoteStatus mote_drawing_send_view(MoteDrawing *drawing) {
    return mote_stream_bind_uniforms(drawing->gpu, &drawing->view, sizeof drawing->view, UNIFORM_VIEW);
}

static size_t light_bytes(const MoteDrawing *drawing) {
    size_t pixel_bytes = LIGHT_PIXEL_BYTES + (drawing->gpu->context.packs_light ? PACKED_PIXEL_BYTES : 0);
    return BOUNDS_BYTES + (size_t)drawing->surface->width * (size_t)drawing->surface->height * pixel_bytes;
}

static void resolve_by_raster(MoteDrawing *drawing) {
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    mote_bind_texture(UNIT_LIGHT, GL_TEXTURE_BUFFER, drawing->gpu->light_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32UI, drawing->gpu->light.name);
    mote_program_use(drawing->gpu->shared->resolve, 0, 0, 0);
    glDisable(GL_DEPTH_TEST);
    glBlendFunci(0, GL_ONE, GL_ONE);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    drawing->gpu->draws++;
    if (drawing->view.depth_test) glEnable(GL_DEPTH_TEST);
    mote_buffer_zero(&drawing->gpu->light, 0, light_bytes(drawing));
}

static void resolve_by_compute(MoteDrawing *drawing) {
    const MoteSurface *surface = drawing->surface;
    mote_gpu_barrier();
    mote_bind_texture(UNIT_SURFACE, GL_TEXTURE_2D, surface->color_texture);
    mote_bind_image(0, surface->color_texture, surface->color_format);
    mote_program_use(drawing->gpu->shared->resolve_texture, 0, 0, 0);
    glDispatchCompute(((GLuint)surface->width + GROUP_THREADS - 1) / GROUP_THREADS, (GLuint)surface->height, 1);
    drawing->gpu->dispatches++;
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    mote_bind_texture(UNIT_SURFACE, GL_TEXTURE_2D, 0);
    mote_buffer_zero(&drawing->gpu->light, 0, BOUNDS_BYTES);
}

static void resolve(MoteDrawing *drawing) {
    if (!drawing->unresolved) return;
    drawing->unresolved = false;
    mote_buffer_bind(&drawing->gpu->light, BINDING_TOTALS);
    if (drawing->surface->color_texture && !drawing->gpu->context.software) {
        resolve_by_compute(drawing);
    } else {
        resolve_by_raster(drawing);
    }
}

MoteStatus mote_drawing_keep_depth(MoteDrawing *drawing) {
    MOTE_TRY(mote_depth_keep(drawing));
    drawing->has_new_depth = false;
    drawing->view.has_kept_depth = drawing->gpu->kept_depth != NULL;
    MOTE_TRY(mote_depth_bind(drawing->gpu));
    return mote_drawing_send_view(drawing);
}

void mote_drawing_end(MoteDrawing *drawing) {
    resolve(drawing);
    mote_stream_tidy(drawing->gpu);
    if (drawing->surface->is_hosts && drawing->has_bound_depth) glBindSampler(UNIT_DEPTH, 0);
    drawing->has_bound_depth = false;
    glDepthMask(GL_TRUE);
}

bool mote_drawing_takes_splats(const MoteDrawing *drawing) {
    const MoteSurface *surface = drawing->surface;
    return drawing->view.splat_limit > 0 && (!surface->has_depth || surface->depth_texture) &&
           light_bytes(drawing) <= drawing->gpu->context.light_bytes;
}

MoteStatus mote_drawing_open_light(MoteDrawing *drawing) {
    MoteGpu *gpu = drawing->gpu;
    MOTE_TRY(mote_gpu_need_splat_programs(gpu));
    if (gpu->light.bytes < light_bytes(drawing)) MOTE_TRY(mote_buffer_resize(gpu, &gpu->light, light_bytes(drawing)));
    mote_buffer_bind(&gpu->light, BINDING_TOTALS);
    mote_depth_bind_surface(drawing);
    drawing->unresolved = true;
    return MOTE_OK;
}

static const GLenum FACTORS[] = {GL_ZERO,      GL_ONE,
                                 GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR,
                                 GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA,
                                 GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR};

/* A surface's alpha is its cover, which factors that were chosen for colours would spoil. */
static void set_blending(const MoteKit *kit) {
    if (kit->has_factors) {
        glBlendFuncSeparatei(0, FACTORS[kit->source_factor], FACTORS[kit->destination_factor], GL_ZERO, GL_ONE);
    } else {
        glBlendFunci(0, GL_ONE, kit->blend == MOTE_BLEND_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    }
}

static MoteStatus bind_kernel(const MoteDrawing *drawing, MoteBatch *batch, MoteKernel kernel,
                              const MoteProgram **program) {
    if (kernel == MOTE_KERNEL_QUADS || kernel == MOTE_KERNEL_TRAILS) set_blending(batch->kit);
    return mote_batch_bind(drawing->gpu, batch, kernel, drawing->surface->plain, program);
}

/* The slabs that one round of splat passes covers. A stateless batch has one, which stands for a stretch of its pages.
 */
typedef struct Round {
    MoteGpu *gpu;
    const MoteBatch *batch;
    const MoteSlab *slabs;
    uint32_t count, first_page;
    const MoteProgram *program;
    uint32_t given; /* pages to sift */
} Round;

typedef void SlabPass(const Round *round, const MoteSlab *slab);

static void run_on_slabs(const Round *round, SlabPass *pass) {
    for (const MoteSlab *slab = round->slabs; slab < round->slabs + round->count; slab++) {
        if (slab->extent == 0) continue;
        if (!round->batch->kit->stateless) mote_slab_bind(slab);
        mote_buffer_bind(&slab->lists, BINDING_LISTS);
        pass(round, slab);
    }
}

static void splat_narrow(const Round *round, const MoteSlab *slab) {
    mote_program_use(round->program, slab->extent, slab->listed, round->first_page);
    mote_gpu_dispatch(round->gpu,
                      slab->extent * mote_kit_page_threads(round->gpu, round->batch->kit, MOTE_KERNEL_SPLAT));
}

static void gather_marked(const Round *round, const MoteSlab *slab) {
    mote_program_use(round->gpu->shared->gather, slab->extent, slab->listed, 0);
    mote_gpu_dispatch(round->gpu, PASS_COUNT * GROUP_THREADS);
}

static void splat_wide(const Round *round, const MoteSlab *slab) {
    mote_program_use(round->program, LIST_PAGES(PASS_WIDE, slab->listed), 0, round->first_page);
    mote_bind_buffer(GL_DISPATCH_INDIRECT_BUFFER, slab->lists.name);
    glDispatchComputeIndirect((GLintptr)(sizeof(uint32_t) * (size_t)LIST_COMMAND(PASS_WIDE)));
    round->gpu->dispatches++;
}

static void draw_listed(MoteGpu *gpu, const MoteSlab *slab) {
    mote_bind_buffer(GL_DRAW_INDIRECT_BUFFER, slab->lists.name);
    uintptr_t command = sizeof(uint32_t) * (size_t)LIST_COMMAND(PASS_QUADS);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes this offset as a pointer. */
    glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, (const void *)command);
    gpu->draws++;
}

static void draw_marked(const Round *round, const MoteSlab *slab) {
    mote_program_use(round->program, LIST_PAGES(PASS_QUADS, slab->listed), true, round->first_page);
    draw_listed(round->gpu, slab);
}

/* Which of the later passes a batch may need. */
typedef struct Passes {
    bool wide, quads;
} Passes;

static Passes later_passes(const MoteDrawing *drawing, const MoteBatch *batch) {
    /* As `footprint` in shaders/render/sprites/billboard.glsl enlarges it, and with room for its rounding. */
    float widest = batch->kit->widest * batch->largest_scale;
    widest = widest > 1 ? ceilf(MOTE_MAX(widest, 2) * 32) / 32 : 1;
    float limit = drawing->view.splat_limit;
    return (Passes){.wide = limit > NARROW_PIXELS && widest > NARROW_PIXELS, .quads = widest > limit};
}

static MoteStatus splat_round(const MoteDrawing *drawing, MoteBatch *batch, Round round, Passes later) {
    MOTE_TRY(bind_kernel(drawing, batch, MOTE_KERNEL_SPLAT, &round.program));
    run_on_slabs(&round, splat_narrow);
    if (!later.wide && !later.quads) return MOTE_OK;

    mote_gpu_barrier();
    run_on_slabs(&round, gather_marked);
    mote_gpu_barrier();
    if (later.wide) {
        MOTE_TRY(bind_kernel(drawing, batch, MOTE_KERNEL_WIDE, &round.program));
        run_on_slabs(&round, splat_wide);
    }
    if (later.quads) {
        MOTE_TRY(bind_kernel(drawing, batch, MOTE_KERNEL_QUADS, &round.program));
        run_on_slabs(&round, draw_marked);
    }
    return MOTE_OK;
}

static MoteStatus make_lists(MoteGpu *gpu, MoteSlab *slab, uint32_t pages) {
    if (slab->listed >= pages) return MOTE_OK;
    mote_slab_free_lists(gpu, slab);
    MOTE_TRY(mote_buffer_resize(gpu, &slab->lists, LIST_PAGES(PASS_COUNT, pages) * sizeof(uint32_t)));
    slab->listed = pages;
    return MOTE_OK;
}

static MoteStatus make_pool_lists(MoteGpu *gpu, const MotePool *pool) {
    for (uint32_t i = 0; i < pool->slabs.count; i++) {
        MOTE_TRY(make_lists(gpu, &pool->slabs.items[i], pool->slabs.items[i].pages.count));
    }
    return MOTE_OK;
}

static Round round_of_pool(const MoteDrawing *drawing, const MoteBatch *batch) {
    return (Round){
        .gpu = drawing->gpu, .batch = batch, .slabs = batch->pool.slabs.items, .count = batch->pool.slabs.count};
}

static MoteStatus splat_runs(const MoteDrawing *drawing, MoteBatch *batch, Passes later) {
    uint32_t reach = mote_runs_reach(drawing->gpu, batch, MOTE_KERNEL_SPLAT);
    if (later.wide || later.quads) {
        reach = WINDOW_PAGES;
        uint32_t pages = PAGE_SLOTS;
        while (pages < batch->run_pages && pages < reach) pages *= 2;
        MOTE_TRY(make_lists(drawing->gpu, &batch->window, pages));
    } else {
        mote_slab_free_lists(drawing->gpu, &batch->window);
    }
    for (uint32_t first = 0; first < batch->run_pages; first += reach) {
        batch->window.extent = MOTE_MIN(reach, batch->run_pages - first);
        MOTE_TRY(splat_round(drawing, batch, (Round){drawing->gpu, batch, &batch->window, 1, first, NULL, 0}, later));
    }
    return MOTE_OK;
}

MoteStatus mote_drawing_splat(MoteDrawing *drawing, MoteBatch *batch) {
    MoteGpu *gpu = drawing->gpu;
    MOTE_TRY(mote_drawing_open_light(drawing));
    Passes later = later_passes(drawing, batch);
    if (batch->kit->stateless) return splat_runs(drawing, batch, later);
    if (later.wide || later.quads) MOTE_TRY(make_pool_lists(gpu, &batch->pool));
    return splat_round(drawing, batch, round_of_pool(drawing, batch), later);
}

MoteStatus mote_drawing_write_depth(MoteDrawing *drawing) {
    glDepthMask(GL_TRUE);
    drawing->has_new_depth = true;
    if (drawing->surface->has_depth || !drawing->surface->depth_texture) return MOTE_OK;
    glClearBufferfv(GL_DEPTH, 0, &drawing->view.far_depth);
    drawing->surface->has_depth = true;
    return set_depth_test(drawing, true);
}

MoteStatus mote_drawing_begin_form(MoteDrawing *drawing, MoteBatch *batch, MoteKernel kernel,
                                   const MoteProgram **program) {
    if (batch->kit->blend != MOTE_BLEND_ADD) resolve(drawing);
    MOTE_TRY(bind_kernel(drawing, batch, kernel, program));
    return batch->kit->blend == MOTE_BLEND_CUTOUT ? mote_drawing_write_depth(drawing) : MOTE_OK;
}

MoteStatus mote_drawing_listed(MoteDrawing *drawing, MoteBatch *batch, MoteKernel kernel, const MoteSlab *slab,
                               MoteListing listing) {
    if (mote_kit_stages(batch->kit, kernel)) return mote_drawing_staged(drawing, batch, kernel, slab, listing);
    const MoteProgram *program = NULL;
    MOTE_TRY(mote_drawing_begin_form(drawing, batch, kernel, &program));
    if (slab) mote_slab_bind(slab);
    mote_program_use(program, listing.start, false, listing.first_page);
    if (slab && listing.sifted) {
        draw_listed(drawing->gpu, slab);
    } else {
        mote_form_draw(drawing->gpu, batch->kit, listing.pages);
    }
    glDepthMask(GL_FALSE);
    return MOTE_OK;
}

MoteStatus mote_drawing_pages(MoteDrawing *drawing, MoteBatch *batch, MoteKernel kernel, const uint32_t *pages,
                              uint32_t count) {
    if (count == 0) return MOTE_OK;
    MOTE_TRY(mote_stream_bind(drawing->gpu, pages, count * sizeof *pages, BINDING_LISTS));
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        const MoteSlab *slab = mote_pool_slab(&batch->pool, pages[first]);
        while (end < count && mote_pool_slab(&batch->pool, pages[end]) == slab) end++;
        MoteListing listing = {first, pages[first] / MOTE_SLAB_PAGES * MOTE_SLAB_PAGES, end - first, false};
        MOTE_TRY(mote_drawing_listed(drawing, batch, kernel, slab, listing));
    }
    return MOTE_OK;
}

static void sift(const Round *round, const MoteSlab *slab) {
    mote_program_use(round->gpu->shared->sift, round->given, (uint32_t)(slab - round->slabs), slab->listed);
    mote_gpu_dispatch(round->gpu, GROUP_THREADS);
}

MoteStatus mote_drawing_sifted_quads(MoteDrawing *drawing, MoteBatch *batch, const uint32_t *pages, uint32_t count) {
    Round round = round_of_pool(drawing, batch);
    round.given = count;
    MOTE_TRY(make_pool_lists(drawing->gpu, &batch->pool));
    MOTE_TRY(mote_stream_bind(drawing->gpu, pages, count * sizeof *pages, BINDING_JOBS));
    run_on_slabs(&round, sift);
    mote_gpu_barrier();
    for (const MoteSlab *slab = round.slabs; slab < round.slabs + round.count; slab++) {
        if (slab->extent == 0) continue;
        mote_buffer_bind(&slab->lists, BINDING_LISTS);
        MoteListing listing = {LIST_PAGES(PASS_QUADS, slab->listed), 0, MOTE_MIN(count, slab->used), true};
        MOTE_TRY(mote_drawing_listed(drawing, batch, MOTE_KERNEL_QUADS, slab, listing));
    }
    return MOTE_OK;
}
