#include "runtime/gpu/particles/fragment/passes.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/gl/raster.h"
#include "runtime/gpu/gl/storage/storage_texture.h"
#include "runtime/gpu/particles/shared.h"

#define FILE_OF(name) "backends/fragment/passes/" name
#define BIT(name) MOTE_KERNEL_BIT(MOTE_KERNEL_##name)
#define MEASURING (BIT(MEASURE) | BIT(MEASURE_STATELESS))

/* A span is two quads, and an instance has PAGE_SLOTS quads. */
enum { SPAN_INDICES = 12, INSTANCE_SPANS = PAGE_SLOTS / 2 };

static const struct {
    const char *vertex, *fragment;
    MoteKernelSet serves;
} PASSES[MOTE_STORAGE_PASSES] = {
    [MOTE_PASS_COMMIT] = {FILE_OF("commit"), FILE_OF("commit"), UINT64_MAX},
    [MOTE_PASS_COMMIT_SLAB] = {FILE_OF("range"), FILE_OF("commit_slab"), BIT(STEP)},
    [MOTE_PASS_TALLY] = {FILE_OF("tally"), FILE_OF("amounts"), UINT64_MAX},
    [MOTE_PASS_KEEP_GREATEST] = {FILE_OF("keep_greatest"), FILE_OF("amounts"), MEASURING},
    [MOTE_PASS_KEY_BOUNDS] = {FILE_OF("range"), FILE_OF("key_bounds"), MEASURING},
    [MOTE_PASS_SUM_TRIGGERS] = {FILE_OF("range"), FILE_OF("sum_triggers"), BIT(TRIGGER)},
    [MOTE_PASS_WRITE_RECORDS] = {FILE_OF("write_records"), FILE_OF("write_records"), BIT(TRIGGER)},
    [MOTE_PASS_MERGE_SORT] = {FILE_OF("range"), FILE_OF("merge_sort"),
                              BIT(SORT_COUNT) | BIT(FOLLOW) | BIT(FIND_LIGHTS)},
    [MOTE_PASS_PLACE] = {FILE_OF("place"), FILE_OF("place"), BIT(PLACE)},
    [MOTE_PASS_LINK_RIBBONS] = {FILE_OF("range"), FILE_OF("link_ribbons"), BIT(RIBBON_LINKS)},
    [MOTE_PASS_PICK_LIGHTS] = {FILE_OF("range"), FILE_OF("pick_lights"), BIT(FIND_LIGHTS)},
    [MOTE_PASS_GATHER_LIGHTS] = {FILE_OF("range"), FILE_OF("gather_lights"), BIT(GATHER_LIGHTS)},
};

static MoteStatus acquire(MoteGpu *gpu, MoteStoragePass pass) {
    MoteProgram **program = &gpu->shared->passes[pass];
    if (mote_program_is_ready(*program)) return MOTE_OK;
    const char *defines = pass == MOTE_PASS_WRITE_RECORDS ? mote_loop_pragma(gpu) : NULL;
    return mote_program_acquire(gpu, (MoteProgramDescription){PASSES[pass].vertex, PASSES[pass].fragment, defines},
                                program);
}

MoteStatus mote_passes_acquire(MoteGpu *gpu, MoteKernelSet kernels) {
    for (MoteStoragePass pass = 0; pass < MOTE_STORAGE_PASSES; pass++) {
        if (PASSES[pass].serves & kernels) MOTE_TRY(acquire(gpu, pass));
    }
    return mote_kernel_acquire(gpu, MOTE_KERNEL_ADD_TALLIES, NULL, &gpu->shared->programs[MOTE_KERNEL_ADD_TALLIES]);
}

static MoteStatus begin(MoteGpu *gpu, const MotePassDraw *draw, uint32_t count, uint32_t first, uint32_t end) {
    MOTE_TRY(acquire(gpu, draw->pass));
    const MoteProgram *program = gpu->shared->passes[draw->pass];
    uint32_t words[3][4] = {{mote_storage_rows(draw->target), count, first, end}};
    memcpy(words[1], draw->words, sizeof draw->words);
    mote_timer_notice_work(gpu);
    mote_storage_draw_into(draw->target->framebuffer, MOTE_STORAGE_WIDTH, words[0][0]);
    mote_program_use(program, draw->work);
    mote_program_take_storage(gpu, program, draw->target->name);
    mote_program_set_pass(program, words[0], 3);
    mote_bind_vertex_array(gpu->vertex_array);
    gpu->dispatches++;
    return MOTE_OK;
}

MoteStatus mote_pass_draw_spans(MoteGpu *gpu, MotePassDraw draw, uint32_t spans) {
    if (spans == 0) return MOTE_OK;
    MOTE_TRY(begin(gpu, &draw, spans, 0, 0));
    glDrawElementsInstanced(GL_TRIANGLES, SPAN_INDICES * (GLsizei)MOTE_MIN(spans, (uint32_t)INSTANCE_SPANS),
                            GL_UNSIGNED_SHORT, NULL, (GLsizei)((spans + INSTANCE_SPANS - 1) / INSTANCE_SPANS));
    return MOTE_OK;
}

MoteStatus mote_pass_fill(MoteGpu *gpu, MotePassDraw draw, uint32_t first, uint32_t end) {
    if (first >= end) return MOTE_OK;
    MOTE_TRY(begin(gpu, &draw, 1, first, end));
    glDrawElements(GL_TRIANGLES, SPAN_INDICES, GL_UNSIGNED_SHORT, NULL);
    return MOTE_OK;
}

MoteStatus mote_pass_blend_points(MoteGpu *gpu, MotePassDraw draw, uint32_t pages, uint32_t points, GLenum equation) {
    MOTE_TRY(begin(gpu, &draw, pages, 0, 0));
    mote_raster_size_points();
    mote_raster_set_blending(true);
    mote_raster_set_blend_equations(equation, GL_MAX);
    mote_raster_blend_by(GL_ONE, GL_ONE);
    glDrawArrays(GL_POINTS, 0, (GLsizei)(pages * points));
    return MOTE_OK;
}

MoteStatus mote_floats_reset(MoteGpu *gpu, MoteBuffer *floats, uint32_t texels, float number) {
    size_t bytes = texels * sizeof(vec4);
    if (bytes > floats->bytes) MOTE_TRY(mote_buffer_allocate_floats(gpu, floats, 2 * bytes));
    mote_storage_draw_into(floats->framebuffer, MOTE_STORAGE_WIDTH, mote_storage_rows(floats));
    glClearBufferfv(GL_COLOR, 0, (float[]){number, number, number, number});
    return MOTE_OK;
}
