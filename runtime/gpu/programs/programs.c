#include "runtime/gpu/programs/programs.h"

#include "runtime/gpu/gl/storage/storage_bindings.h"
#include "runtime/gpu/programs/first_use.h"
#include "runtime/gpu/programs/program_cache.h"

const char *const mote_code_names[MOTE_CODE_COUNT] = {"attributes",   "init",           "update", "look_function",
                                                      "pixel_inputs", "pixel_function", "header", "birth",
                                                      "motion",       "appearance"};

static MoteStatus find_or_start(MoteGpu *gpu, MoteProgramDescription description, bool can_wait,
                                MoteProgram **program) {
    MoteShaderSource source;
    MoteStatus status = mote_shader_assemble(gpu, description, &source);
    if (status == MOTE_OK) return mote_program_cache_find(gpu, source, can_wait, program);
    MOTE_FREE(source.text);
    return status;
}

static void drop_if_failed(MoteGpu *gpu, MoteProgram **program) {
    if (!*program || (*program)->build.state != MOTE_BUILD_FAILED) return;
    mote_program_release(gpu, *program);
    *program = NULL;
}

MoteStatus mote_program_acquire(MoteGpu *gpu, MoteProgramDescription description, MoteProgram **program) {
    drop_if_failed(gpu, program);
    if (!*program) MOTE_TRY(find_or_start(gpu, description, false, program));
    if ((*program)->build.state == MOTE_BUILD_LINKED) return MOTE_OK;
    if (gpu->pending) {
        MOTE_TRY(MOTE_PUSH(gpu->pending->programs, *program));
        (*program)->users++;
        return MOTE_OK;
    }
    MoteStatus status = mote_build_finish(gpu, &(*program)->build);
    drop_if_failed(gpu, program);
    return status;
}

bool mote_program_is_ready(const MoteProgram *program) { return program && program->build.state == MOTE_BUILD_LINKED; }

MoteStatus mote_program_foresee(MoteGpu *gpu, MoteProgramDescription description, MoteProgram **program) {
    if (*program) return MOTE_OK;
    MOTE_TRY(find_or_start(gpu, description, true, program));
    return (*program)->build.task ? MOTE_OK : mote_program_acquire(gpu, description, program);
}

void mote_program_use(const MoteProgram *program, MoteWork work) {
    mote_bind_program(program->build.program);
    glUniform3ui(program->build.work, work.x, work.y, work.z);
    if (program->build.row_layout >= 0) glUniform2ui(program->build.row_layout, work.first_row, work.row_vectors);
}

void mote_program_take_storage(const MoteGpu *gpu, const MoteProgram *program, GLuint target) {
    if (program->build.storage_mask)
        mote_storage_apply(gpu, program->build.storage_mask, program->build.storage_ranges, target);
}

void mote_program_set_pass(const MoteProgram *program, const uint32_t *words, int vectors) {
    glUniform4uiv(program->build.pass_words, vectors, words);
}

void mote_programs_defer(MoteGpu *gpu, MotePending *pending) { gpu->pending = pending; }

bool mote_pending_poll(MoteGpu *gpu, const MotePending *pending) {
    bool ended = true;
    for (uint32_t i = 0; i < pending->programs.count; i++) {
        MoteBuild *build = &pending->programs.items[i]->build;
        bool has_ended = mote_build_poll(gpu, build);
        if (build->awaits_first_use && mote_gpu_has_time_to_load(gpu)) mote_build_use_once(gpu, build);
        ended = ended && has_ended && !build->awaits_first_use;
    }
    return ended;
}

MoteStatus mote_pending_finish(MoteGpu *gpu, const MotePending *pending) {
    for (uint32_t i = 0; i < pending->programs.count; i++) mote_build_submit(&pending->programs.items[i]->build);
    /* The slowest were started first. The others are finished while those compile. */
    for (uint32_t i = pending->programs.count; i-- > 0;) {
        MOTE_TRY(mote_build_finish(gpu, &pending->programs.items[i]->build));
        mote_build_use_once(gpu, &pending->programs.items[i]->build);
    }
    return MOTE_OK;
}

void mote_pending_free(MoteGpu *gpu, MotePending *pending) {
    for (uint32_t i = 0; i < pending->programs.count; i++) mote_program_release(gpu, pending->programs.items[i]);
    MOTE_FREE(pending->programs);
}
