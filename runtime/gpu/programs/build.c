#include "runtime/gpu/programs/build.h"

#include "runtime/gpu/programs/bindings.h"
#include "runtime/gpu/programs/disk_cache.h"
#include "runtime/gpu/programs/driver_log.h"

void mote_build_compile(MoteBuild *build) {
    for (uint32_t i = 0; i < build->source.stage_count; i++) {
        const char *text = build->source.text.items + build->source.stages[i].start;
        build->shaders[i] = glCreateShader(build->source.stages[i].kind);
        glShaderSource(build->shaders[i], 1, &text, NULL);
        glCompileShader(build->shaders[i]);
        glAttachShader(build->program, build->shaders[i]);
    }
    mote_program_binary_request(build->program);
    glLinkProgram(build->program);
    build->state = MOTE_BUILD_COMPILING;
}

static void delete_shaders(MoteBuild *build) {
    for (uint32_t i = 0; i < MOTE_MAX_STAGES && build->shaders[i]; i++) {
        glDetachShader(build->program, build->shaders[i]);
        glDeleteShader(build->shaders[i]);
        build->shaders[i] = 0;
    }
}

/* A software driver would compile on the cores that it draws with, and leaves most of the work to a program's first
 * use. A compiler process has no context of OpenGL ES. */
MoteBuild mote_build_start(MoteGpu *gpu, MoteShaderSource source, bool can_wait) {
    gpu->compiles++;
    mote_shader_dump(&source);
    bool stays_here = gpu->context.software || gpu->context.features.is_es;
    return (MoteBuild){.source = source,
                       .task = stays_here ? NULL : mote_compile_task_start(gpu, &source, can_wait),
                       .cache_folder = mote_disk_cache_find(gpu->cache_folder)};
}

void mote_build_free(MoteBuild *build) {
    mote_task_abandon((MoteTask *)build->task);
    delete_shaders(build);
    glDeleteProgram(build->program);
    MOTE_FREE(build->source.text);
    free(build->cache_folder);
}

static void submit(MoteBuild *build) {
    MoteCompileTask *task = build->task;
    if (task) mote_task_wait(&task->task);
    build->program = glCreateProgram();
    build->state = MOTE_BUILD_LOADING;
    build->was_cached = !task || task->was_cached;
    if (!(task ? mote_program_binary_give(build->program, &task->binary)
               : mote_program_binary_load(build->program, &build->source, build->cache_folder)))
        mote_build_compile(build);
    mote_task_abandon((MoteTask *)task);
    build->task = NULL;
}

void mote_build_submit(MoteBuild *build) {
    if (build->state == MOTE_BUILD_WAITING && (!build->task || mote_task_is_done(&build->task->task))) submit(build);
}

static bool has_ended(const MoteBuild *build) {
    return build->state == MOTE_BUILD_LINKED || build->state == MOTE_BUILD_FAILED;
}

static bool is_busy(const MoteGpu *gpu, const MoteBuild *build) {
    if (build->state == MOTE_BUILD_WAITING) return build->task && !mote_task_is_done(&build->task->task);
    if (!gpu->context.compiles_in_background) return false;
    GLint complete = GL_TRUE;
    glGetProgramiv(build->program, GL_COMPLETION_STATUS_KHR, &complete);
    return !complete;
}

static void find_uniforms(const MoteGpu *gpu, MoteBuild *build) {
    build->work = glGetUniformLocation(build->program, "work");
    build->row_layout = glGetUniformLocation(build->program, "row_layout");
    if (mote_gpu_has_compute(gpu)) return;
    build->storage_ranges = glGetUniformLocation(build->program, "storage_ranges");
    build->pass_words = glGetUniformLocation(build->program, "pass_words");
    mote_bind_program(build->program);
    build->storage_mask = mote_bindings_set_storage(build->program);
    for (uint32_t i = 0; i < build->source.stage_count; i++)
        mote_bindings_set(build->program, build->source.text.items + build->source.stages[i].start);
}

/* Waits for what the driver was last given. A binary that it refuses gives way to the source. */
static void advance(MoteGpu *gpu, MoteBuild *build) {
    if (build->state == MOTE_BUILD_WAITING) {
        submit(build);
        return;
    }
    GLint linked = GL_FALSE;
    glGetProgramiv(build->program, GL_LINK_STATUS, &linked);
    bool is_binary = build->state == MOTE_BUILD_LOADING;
    if (linked) {
        if (!is_binary) mote_program_binary_save(build->program, &build->source, build->cache_folder);
        gpu->cache_hits += is_binary && build->was_cached;
        build->awaits_first_use = is_binary && gpu->context.compiles_at_first_use;
        delete_shaders(build);
        find_uniforms(gpu, build);
        build->state = MOTE_BUILD_LINKED;
    } else if (is_binary) {
        mote_build_compile(build);
    } else {
        build->state = MOTE_BUILD_FAILED;
    }
}

bool mote_build_poll(MoteGpu *gpu, MoteBuild *build) {
    while (!has_ended(build) && !is_busy(gpu, build) && mote_gpu_has_time_to_load(gpu)) advance(gpu, build);
    return has_ended(build);
}

static MoteStatus explain_failure(const MoteBuild *build) {
    const MoteShaderSource *source = &build->source;
    uint32_t stage = 0;
    for (; stage < source->stage_count; stage++) {
        GLint compiled = GL_FALSE;
        glGetShaderiv(build->shaders[stage], GL_COMPILE_STATUS, &compiled);
        if (!compiled) break;
    }
    char *log = mote_driver_log(stage < source->stage_count ? build->shaders[stage] : build->program);
    if (!log) return MOTE_FAIL_MEMORY();
    if (stage < source->stage_count) {
        mote_describe_failure(MOTE_BAD_SHADER, "the driver refused %s.%s: %s", source->name,
                              source->stages[stage].suffix, log);
    } else {
        mote_describe_failure(MOTE_BAD_SHADER, "the driver could not link the %s shader: %s", source->name, log);
    }
    free(log);
    return MOTE_BAD_SHADER;
}

MoteStatus mote_build_finish(MoteGpu *gpu, MoteBuild *build) {
    while (!has_ended(build)) advance(gpu, build);
    return build->state == MOTE_BUILD_LINKED ? MOTE_OK : explain_failure(build);
}
