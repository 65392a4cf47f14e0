#include "runtime/gpu/particles/fragment/dispatch.h"

#include "runtime/base/portable.h"
#include "runtime/gpu/gl/storage/storage_bindings.h"
#include "runtime/gpu/particles/fragment/passes.h"
#include "runtime/gpu/particles/fragment/writes.h"
#include "runtime/gpu/particles/shared.h"

/* A large dispatch takes several draws, so that the outputs stay small beside its particles. Each has a share of its
 * blocks, within these bounds. */
enum { DRAWS_OF_LARGE = 4, LEAST_BLOCKS = 512, MOST_BLOCKS = 8192 };

/* The faults of pixels are sought in a square as wide as the outputs. */
enum { FAULT_BLOCKS = OUTPUT_BLOCKS_ACROSS * OUTPUT_BLOCKS_ACROSS };

typedef struct Dispatch {
    MoteGpu *gpu;
    MoteWrites writes; /* but those that it skips */
    bool tallies, covers_slab;
    uint32_t first_at, second_at, parts;
    uint32_t first_page; /* in the slab, if it covers one */
    uint32_t pages;      /* in the draw that is being committed, with PAGE_SLOTS threads for each */
} Dispatch;

/* See shaders/backends/fragment/passes/outputs.glsl. */
static MotePassDraw reading_outputs(const Dispatch *dispatch, MoteStoragePass pass, const MoteBuffer *target) {
    uint32_t part_bits = mote_trailing_zeros((uint64_t)dispatch->gpu->context.draw_buffers);
    return (MotePassDraw){pass, target, .words = {{dispatch->parts, part_bits}}};
}

/* A texel's other words are masked, so it takes a draw for each. */
static MoteStatus commit_words(const Dispatch *dispatch, MotePassDraw draw) {
    MoteStatus status = MOTE_OK;
    for (uint32_t word = 0; word < 4 && status == MOTE_OK; word++) {
        glColorMask(word == 0, word == 1, word == 2, word == 3);
        draw.words[1][3] = word;
        status = mote_pass_draw_spans(dispatch->gpu, draw, dispatch->pages * PAGE_SLOTS);
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    return status;
}

/* See shaders/backends/fragment/passes/commit.glsl. */
static MoteStatus commit(const Dispatch *dispatch, MoteWrite write, uint32_t flag, uint32_t at) {
    static const uint32_t lies[] = {[MOTE_WRITES_COLUMNS] = LIES_BY_SLOT,  [MOTE_WRITES_RECORDS] = LIES_IN_A_ROW,
                                    [MOTE_WRITES_VECTORS] = LIES_IN_A_ROW, [MOTE_WRITES_SCATTERED] = LIES_SCATTERED,
                                    [MOTE_WRITES_WORD] = LIES_IN_WORDS,    [MOTE_WRITES_GREATEST] = 0};
    if (write.vectors == 0) return MOTE_OK;
    const MoteStorageBinding *target = mote_storage_binding(write.binding);
    MotePassDraw draw = reading_outputs(dispatch, MOTE_PASS_COMMIT, &target->buffer);
    draw.words[0][2] = flag;
    draw.words[0][3] = lies[write.kind];
    draw.words[1][0] = at;
    draw.words[1][1] = write.vectors;
    draw.words[1][2] = write.kind == MOTE_WRITES_VECTORS   ? 1
                       : write.kind == MOTE_WRITES_COLUMNS ? write.vectors * PAGE_SLOTS
                                                           : write.vectors;
    draw.words[1][3] = target->first;
    if (write.kind == MOTE_WRITES_COLUMNS && dispatch->covers_slab) {
        uint32_t page_texels = write.vectors * PAGE_SLOTS;
        draw.pass = MOTE_PASS_COMMIT_SLAB;
        return mote_pass_fill(dispatch->gpu, draw, dispatch->first_page * page_texels,
                              (dispatch->first_page + dispatch->pages) * page_texels);
    }
    if (write.kind == MOTE_WRITES_WORD) return commit_words(dispatch, draw);
    if (write.kind == MOTE_WRITES_GREATEST) {
        draw.pass = MOTE_PASS_KEEP_GREATEST;
        return mote_pass_blend_points(dispatch->gpu, draw, dispatch->pages, write.vectors, GL_MAX);
    }
    return mote_pass_draw_spans(dispatch->gpu, draw,
                                dispatch->pages * (write.kind == MOTE_WRITES_SCATTERED ? PAGE_SLOTS : 1));
}

static MoteStatus tally(const Dispatch *dispatch, uint32_t header_at) {
    MotePassDraw draw = reading_outputs(dispatch, MOTE_PASS_TALLY, NULL);
    draw.words[1][0] = header_at;
    MOTE_TRY(mote_counts_open_tallies(dispatch->gpu, &dispatch->gpu->shared->counts, &draw.target));
    return mote_pass_blend_points(dispatch->gpu, draw, dispatch->pages, dispatch->writes.drops ? 2 : 1, GL_FUNC_ADD);
}

/* A page's slots lie as two columns of vec4s would. */
static MoteStatus commit_all(const Dispatch *dispatch) {
    static const MoteWrite slots = {MOTE_WRITES_COLUMNS, BINDING_SLOTS, 2};
    mote_bind_texture(UNIT_OUTPUTS, GL_TEXTURE_2D_ARRAY, dispatch->gpu->shared->outputs.texture);
    if (dispatch->writes.slots) MOTE_TRY(commit(dispatch, slots, WROTE_SLOT, 1));
    MOTE_TRY(commit(dispatch, dispatch->writes.first, WROTE_FIRST, dispatch->first_at));
    MOTE_TRY(commit(dispatch, dispatch->writes.second, WROTE_SECOND, dispatch->second_at));
    return dispatch->tallies ? tally(dispatch, 0) : MOTE_OK;
}

static Dispatch plan(MoteGpu *gpu, MoteKernel kernel, MoteWriteShape shape) {
    Dispatch dispatch = {gpu, *mote_kernel_writes(kernel)};
    MoteWrites *writes = &dispatch.writes;
    if (writes->first.kind && writes->first.vectors == 0) writes->first.vectors = shape.vectors;
    dispatch.first_at = mote_first_write_at(writes);
    dispatch.second_at = mote_second_write_at(writes, writes->first.vectors);
    if (shape.skips_second) writes->second.vectors = 0;
    dispatch.tallies = writes->counts || writes->drops || shape.has_faults;
    return dispatch;
}

MoteStatus mote_dispatch_as_fragments(MoteGpu *gpu, const MoteKernelInUse *in_use, MoteLaunch launch) {
    Dispatch dispatch = plan(gpu, in_use->kernel, launch.shape);
    dispatch.covers_slab = launch.covers_slab;
    uint32_t targets = (uint32_t)gpu->context.draw_buffers;
    uint32_t vectors = MOTE_MAX(dispatch.first_at + dispatch.writes.first.vectors,
                                dispatch.second_at + dispatch.writes.second.vectors);
    dispatch.parts = (vectors + targets - 1) / targets;
    uint32_t pages = (launch.threads + PAGE_SLOTS - 1) / PAGE_SLOTS;
    uint32_t most = MOTE_MAX((pages + DRAWS_OF_LARGE - 1) / DRAWS_OF_LARGE, LEAST_BLOCKS / dispatch.parts);
    most = MOTE_MIN(most, MOST_BLOCKS / dispatch.parts);
    for (uint32_t first = 0; first < pages; first += most) {
        dispatch.first_page = in_use->work.y + first;
        dispatch.pages = MOTE_MIN(most, pages - first);
        uint32_t blocks = dispatch.pages * dispatch.parts;
        MOTE_TRY(mote_outputs_draw_into(gpu, &gpu->shared->outputs, blocks, MOTE_MIN(vectors, targets)));
        if (first > 0) mote_kernel_bind(gpu, *in_use);
        uint32_t words[] = {first * PAGE_SLOTS, dispatch.parts, dispatch.writes.first.vectors, launch.earlier_jobs};
        mote_program_set_pass(in_use->program, words, 1);
        mote_bind_vertex_array(gpu->vertex_array);
        mote_timer_notice_work(gpu);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        gpu->dispatches++;
        MOTE_TRY(commit_all(&dispatch));
    }
    return MOTE_OK;
}

MoteStatus mote_pixel_faults_begin(MoteGpu *gpu) {
    MOTE_TRY(mote_outputs_draw_into(gpu, &gpu->shared->outputs, FAULT_BLOCKS, 2));
    glDrawBuffers(2, (GLenum[]){GL_NONE, GL_COLOR_ATTACHMENT1});
    glClearBufferuiv(GL_COLOR, 1, (GLuint[4]){0});
    mote_program_set_pass(gpu->shared->in_use.program, (uint32_t[4]){OUTPUT_BLOCKS_ACROSS * OUTPUT_BLOCK_SIDE}, 1);
    return MOTE_OK;
}

MoteStatus mote_pixel_faults_end(MoteGpu *gpu) {
    mote_program_set_pass(gpu->shared->in_use.program, (uint32_t[4]){0}, 1);
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    mote_bind_texture(UNIT_OUTPUTS, GL_TEXTURE_2D_ARRAY, gpu->shared->outputs.texture);
    return tally(&(Dispatch){gpu, .parts = 1, .pages = FAULT_BLOCKS}, 1);
}
