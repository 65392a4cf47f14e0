#include "runtime/gpu/drawing.h"

#include "runtime/gpu/buffer.h"

/* The light buffer is laid out in shaders/library/light.glsl. */
enum {
    BOUNDS_BYTES = BOUNDS_WORDS * sizeof(uint32_t),
    LIGHT_PIXEL_BYTES = 3 * sizeof(uint32_t),
    PAGE_INDICES = PAGE_SLOTS * 6
};

static MoteStatus set_depth_test(MoteDrawing *drawing, bool test) {
    drawing->view.depth_test = test;
    MOTE_TRY(mote_stream_bind_uniforms(drawing->gpu, &drawing->view, sizeof drawing->view, UNIFORM_VIEW));
    glActiveTexture(GL_TEXTURE0 + UNIT_DEPTH);
    glBindTexture(GL_TEXTURE_2D, test ? drawing->surface->depth_texture : 0);
    (test ? glEnable : glDisable)(GL_DEPTH_TEST);
    return MOTE_OK;
}

MoteStatus mote_drawing_begin(MoteDrawing *drawing) {
    const MoteSurface *surface = drawing->surface;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawing->host_framebuffer);
    glGetIntegerv(GL_VIEWPORT, drawing->host_viewport);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, surface->framebuffer);
    glViewport(surface->x, surface->y, surface->width, surface->height);
    glBindVertexArray(drawing->gpu->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, drawing->gpu->quad_indices.name);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (!surface->plain) glEnable(GL_FRAMEBUFFER_SRGB);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);

    drawing->view.size[0] = (float)surface->width;
    drawing->view.size[1] = (float)surface->height;
    drawing->view.corner[0] = surface->x;
    drawing->view.corner[1] = surface->y;
    return set_depth_test(drawing, surface->has_depth);
}

static size_t light_bytes(const MoteSurface *surface) {
    return BOUNDS_BYTES + (size_t)surface->width * (size_t)surface->height * LIGHT_PIXEL_BYTES;
}

static void resolve_by_raster(MoteDrawing *drawing) {
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    glActiveTexture(GL_TEXTURE0 + UNIT_LIGHT);
    glBindTexture(GL_TEXTURE_BUFFER, drawing->gpu->light_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32UI, drawing->gpu->light.name);
    mote_program_use(drawing->gpu->resolve, 0, 0, 0);
    glDisable(GL_DEPTH_TEST);
    glBlendFunc(GL_ONE, GL_ONE);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    drawing->gpu->draws++;
    if (drawing->view.depth_test) glEnable(GL_DEPTH_TEST);
    mote_buffer_zero(&drawing->gpu->light, 0, light_bytes(drawing->surface));
}

static void resolve_by_compute(MoteDrawing *drawing) {
    const MoteSurface *surface = drawing->surface;
    mote_gpu_barrier();
    glActiveTexture(GL_TEXTURE0 + UNIT_SURFACE);
    glBindTexture(GL_TEXTURE_2D, surface->color_texture);
    glBindImageTexture(0, surface->color_texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, surface->color_format);
    mote_program_use(drawing->gpu->resolve_texture, 0, 0, 0);
    glDispatchCompute(((GLuint)surface->width + GROUP_THREADS - 1) / GROUP_THREADS, (GLuint)surface->height, 1);
    drawing->gpu->dispatches++;
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glBindTexture(GL_TEXTURE_2D, 0);
    mote_buffer_zero(&drawing->gpu->light, 0, BOUNDS_BYTES);
}

static void resolve(MoteDrawing *drawing) {
    if (!drawing->unresolved) return;
    drawing->unresolved = false;
    if (drawing->surface->color_texture && !drawing->gpu->context.software) {
        resolve_by_compute(drawing);
    } else {
        resolve_by_raster(drawing);
    }
}

void mote_drawing_end(MoteDrawing *drawing) {
    resolve(drawing);
    mote_stream_tidy(drawing->gpu);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
    glActiveTexture(GL_TEXTURE0);
    glBindVertexArray(0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)drawing->host_framebuffer);
    const GLint *viewport = drawing->host_viewport;
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
}

bool mote_drawing_can_splat(const MoteDrawing *drawing, const MoteBatch *batch) {
    const MoteSurface *surface = drawing->surface;
    return batch->kit->blend == MOTE_BLEND_ADD && drawing->view.splat_limit > 0 &&
           (!surface->has_depth || surface->depth_texture) && light_bytes(surface) <= drawing->gpu->context.light_bytes;
}

static MoteStatus bind_kernel(const MoteDrawing *drawing, MoteBatch *batch, MoteKernel kernel,
                              const MoteProgram **program) {
    if (kernel == MOTE_KERNEL_QUADS)
        glBlendFunc(GL_ONE, batch->kit->blend == MOTE_BLEND_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    return mote_batch_bind(drawing->gpu, batch, kernel, drawing->surface->plain, program);
}

typedef void SlabPass(MoteGpu *gpu, const MoteProgram *program, const MoteSlab *slab);

static void run_on_slabs(MoteGpu *gpu, const MoteBatch *batch, const MoteProgram *program, SlabPass *pass) {
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        const MoteSlab *slab = &batch->pool.slabs.items[i];
        if (slab->extent == 0) continue;
        mote_slab_bind(slab);
        mote_buffer_bind(&slab->lists, BINDING_LISTS);
        pass(gpu, program, slab);
    }
}

static void splat_narrow(MoteGpu *gpu, const MoteProgram *program, const MoteSlab *slab) {
    mote_program_use(program, slab->extent, slab->pages.count, 0);
    mote_gpu_dispatch(gpu, slab->extent * mote_page_threads(gpu));
}

static void gather_marked(MoteGpu *gpu, const MoteProgram *program, const MoteSlab *slab) {
    mote_program_use(program, slab->extent, slab->pages.count, 0);
    mote_gpu_dispatch(gpu, PASS_COUNT * GROUP_THREADS);
}

static void splat_wide(MoteGpu *gpu, const MoteProgram *program, const MoteSlab *slab) {
    mote_program_use(program, LIST_PAGES(PASS_WIDE, slab->pages.count), 0, 0);
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, slab->lists.name);
    glDispatchComputeIndirect((GLintptr)(sizeof(uint32_t) * (size_t)LIST_COMMAND(PASS_WIDE)));
    gpu->dispatches++;
}

static void draw_marked(MoteGpu *gpu, const MoteProgram *program, const MoteSlab *slab) {
    mote_program_use(program, LIST_PAGES(PASS_QUADS, slab->pages.count), true, 0);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, slab->lists.name);
    uintptr_t command = sizeof(uint32_t) * (size_t)LIST_COMMAND(PASS_QUADS);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes this offset as a pointer. */
    glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, (const void *)command);
    gpu->draws++;
}

static MoteStatus make_room_for_splats(const MoteDrawing *drawing, MoteBatch *batch) {
    MoteGpu *gpu = drawing->gpu;
    MOTE_TRY(mote_gpu_need_splat_programs(gpu));
    size_t bytes = light_bytes(drawing->surface);
    if (gpu->light.bytes < bytes) MOTE_TRY(mote_buffer_resize(gpu, &gpu->light, bytes));
    for (uint32_t i = 0; i < batch->pool.slabs.count; i++) {
        MoteSlab *slab = &batch->pool.slabs.items[i];
        if (slab->extent == 0 || slab->lists.name) continue;
        MOTE_TRY(mote_buffer_resize(gpu, &slab->lists, LIST_PAGES(PASS_COUNT, slab->pages.count) * sizeof(uint32_t)));
    }
    mote_buffer_bind(&gpu->light, BINDING_TOTALS);
    return MOTE_OK;
}

MoteStatus mote_drawing_splat(MoteDrawing *drawing, MoteBatch *batch) {
    MoteGpu *gpu = drawing->gpu;
    const MoteProgram *program = NULL;
    MOTE_TRY(make_room_for_splats(drawing, batch));
    MOTE_TRY(bind_kernel(drawing, batch, MOTE_KERNEL_SPLAT, &program));
    run_on_slabs(gpu, batch, program, splat_narrow);
    drawing->unresolved = true;

    /* As `footprint` in shaders/library/sprite.glsl enlarges it, and with room for its rounding. */
    float widest = batch->kit->widest * batch->largest_scale;
    widest = widest > 1 ? ceilf(MOTE_MAX(widest, 2) * 32) / 32 : 1;
    float limit = drawing->view.splat_limit;
    bool may_be_wide = limit > NARROW_PIXELS && widest > NARROW_PIXELS;
    if (!may_be_wide && !(widest > limit)) return MOTE_OK;

    mote_gpu_barrier();
    run_on_slabs(gpu, batch, gpu->gather, gather_marked);
    mote_gpu_barrier();
    if (may_be_wide) {
        MOTE_TRY(bind_kernel(drawing, batch, MOTE_KERNEL_WIDE, &program));
        run_on_slabs(gpu, batch, program, splat_wide);
    }
    if (widest > limit) {
        MOTE_TRY(bind_kernel(drawing, batch, MOTE_KERNEL_QUADS, &program));
        run_on_slabs(gpu, batch, program, draw_marked);
    }
    return MOTE_OK;
}

static MoteStatus begin_writing_depth(MoteDrawing *drawing) {
    glDepthMask(GL_TRUE);
    if (drawing->surface->has_depth || !drawing->surface->depth_texture) return MOTE_OK;
    glClearBufferfv(GL_DEPTH, 0, (float[]){1});
    drawing->surface->has_depth = true;
    return set_depth_test(drawing, true);
}

MoteStatus mote_drawing_quads(MoteDrawing *drawing, MoteBatch *batch, const uint32_t *pages, uint32_t count) {
    if (count == 0) return MOTE_OK;
    MoteGpu *gpu = drawing->gpu;
    const MoteProgram *program = NULL;
    resolve(drawing);
    MOTE_TRY(mote_stream_bind(gpu, pages, count * sizeof *pages, BINDING_LISTS));
    MOTE_TRY(bind_kernel(drawing, batch, MOTE_KERNEL_QUADS, &program));
    if (batch->kit->blend == MOTE_BLEND_CUTOUT) MOTE_TRY(begin_writing_depth(drawing));

    for (uint32_t first = 0, end = 0; first < count; first = end) {
        const MoteSlab *slab = mote_pool_slab(&batch->pool, pages[first]);
        while (end < count && mote_pool_slab(&batch->pool, pages[end]) == slab) end++;
        mote_slab_bind(slab);
        mote_program_use(program, first, false, pages[first] / MOTE_SLAB_PAGES * MOTE_SLAB_PAGES);
        glDrawElementsInstanced(GL_TRIANGLES, PAGE_INDICES, GL_UNSIGNED_SHORT, NULL, (GLsizei)(end - first));
        gpu->draws++;
    }
    glDepthMask(GL_FALSE);
    return MOTE_OK;
}
