#include "runtime/gpu/programs/programs.h"

#include "runtime/gpu/programs/build.h"

/* Programs that nothing uses are kept a while: an edit that is undone, or an effect spawned again, finds them. */
enum { MAX_IDLE_PROGRAMS = 48 };

const char *const mote_code_names[MOTE_CODE_COUNT] = {"row",        "storage",   "birth",     "motion", "sprite",
                                                      "appearance", "migration", "init",      "update", "look_function",
                                                      "source",     "triggers",  "split_step"};

struct MoteProgram {
    MoteBuild build;
    uint32_t users;
    MoteProgram *next;
};

uint32_t mote_page_threads(const MoteGpu *gpu) { return gpu->context.software ? 1 : 16; }

static bool has_failed(const MoteProgram *program) { return program->build.state == MOTE_BUILD_FAILED; }

static void destroy(MoteGpu *gpu, MoteProgram *program) {
    mote_build_free(gpu, &program->build);
    free(program);
}

static MoteProgram *take_cached(MoteGpu *gpu, const MoteBytes *text) {
    for (MoteProgram **link = &gpu->programs; *link; link = &(*link)->next) {
        MoteProgram *program = *link;
        const MoteBytes *cached = &program->build.source.text;
        if (has_failed(program) || cached->count != text->count) continue;
        if (memcmp(cached->items, text->items, text->count) != 0) continue;
        *link = program->next;
        return program;
    }
    return NULL;
}

/* Takes the text out of `source`. */
static MoteStatus start(MoteGpu *gpu, MoteShaderSource *source, MoteProgram **program) {
    *program = malloc(sizeof **program);
    if (!*program) return MOTE_FAIL_MEMORY();
    **program = (MoteProgram){.build = mote_build_start(gpu, *source)};
    source->text = (MoteBytes){0};
    return MOTE_OK;
}

static MoteStatus find_or_start(MoteGpu *gpu, MoteProgramDescription description, MoteProgram **program) {
    MoteShaderSource source;
    MoteStatus status = mote_shader_assemble(gpu, description, &source);
    if (status == MOTE_OK) *program = take_cached(gpu, &source.text);
    if (status == MOTE_OK && !*program) status = start(gpu, &source, program);
    MOTE_FREE(source.text);
    MOTE_TRY(status);
    (*program)->users++;
    (*program)->next = gpu->programs;
    gpu->programs = *program;
    return MOTE_OK;
}

static void drop_if_failed(MoteGpu *gpu, MoteProgram **program) {
    if (!*program || !has_failed(*program)) return;
    mote_program_release(gpu, *program);
    *program = NULL;
}

MoteStatus mote_program_acquire(MoteGpu *gpu, MoteProgramDescription description, MoteProgram **program) {
    drop_if_failed(gpu, program);
    if (!*program) MOTE_TRY(find_or_start(gpu, description, program));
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

MoteProgram *mote_program_share(MoteProgram *program) {
    if (program) program->users++;
    return program;
}

/* One that the driver is busy with stays beyond the limit, since deleting it might wait. */
void mote_program_release(MoteGpu *gpu, MoteProgram *program) {
    if (!program || --program->users > 0) return;
    int idle = 0;
    for (MoteProgram **link = &gpu->programs; *link;) {
        MoteProgram *cached = *link;
        if (cached->users > 0 || (!has_failed(cached) && ++idle <= MAX_IDLE_PROGRAMS) ||
            mote_build_is_busy(gpu, &cached->build)) {
            link = &cached->next;
            continue;
        }
        *link = cached->next;
        destroy(gpu, cached);
    }
}

void mote_program_use(const MoteProgram *program, uint32_t x, uint32_t y, uint32_t z) {
    mote_bind_program(program->build.program);
    glUniform3ui(program->build.work, x, y, z);
}

void mote_programs_defer(MoteGpu *gpu, MotePending *pending) { gpu->pending = pending; }

bool mote_pending_poll(MoteGpu *gpu, const MotePending *pending) {
    bool ended = true;
    for (uint32_t i = 0; i < pending->programs.count; i++) {
        ended = mote_build_poll(gpu, &pending->programs.items[i]->build) && ended;
    }
    return ended;
}

MoteStatus mote_pending_finish(MoteGpu *gpu, const MotePending *pending) {
    for (uint32_t i = 0; i < pending->programs.count; i++) {
        MOTE_TRY(mote_build_finish(gpu, &pending->programs.items[i]->build));
    }
    return MOTE_OK;
}

void mote_pending_free(MoteGpu *gpu, MotePending *pending) {
    for (uint32_t i = 0; i < pending->programs.count; i++) mote_program_release(gpu, pending->programs.items[i]);
    MOTE_FREE(pending->programs);
}

void mote_programs_clear(MoteGpu *gpu) {
    while (gpu->programs) {
        MoteProgram *program = gpu->programs;
        gpu->programs = program->next;
        destroy(gpu, program);
    }
}
