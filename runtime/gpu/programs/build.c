#include "runtime/gpu/programs/build.h"

#include "runtime/gpu/programs/driver_log.h"
#include "runtime/gpu/programs/program_binary.h"

/* It asks for no status, since that would wait for the driver. */
static void compile(MoteBuild *build) {
    for (uint32_t i = 0; i < build->source.stage_count; i++) {
        const char *text = build->source.text.items + build->source.stages[i].start;
        build->shaders[i] = glCreateShader(build->source.stages[i].kind);
        glShaderSource(build->shaders[i], 1, &text, NULL);
        glCompileShader(build->shaders[i]);
        glAttachShader(build->program, build->shaders[i]);
    }
    glProgramParameteri(build->program, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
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

MoteBuild mote_build_start(MoteGpu *gpu, MoteShaderSource source) {
    MoteBuild build = {.source = source, .state = MOTE_BUILD_LOADING, .program = glCreateProgram()};
    gpu->objects++;
    gpu->compiles++;
    mote_shader_dump(&source);
    if (!mote_program_binary_load(build.program, &source)) compile(&build);
    return build;
}

void mote_build_free(MoteGpu *gpu, MoteBuild *build) {
    delete_shaders(build);
    glDeleteProgram(build->program);
    gpu->objects--;
    MOTE_FREE(build->source.text);
}

static bool has_ended(const MoteBuild *build) {
    return build->state == MOTE_BUILD_LINKED || build->state == MOTE_BUILD_FAILED;
}

bool mote_build_is_busy(const MoteGpu *gpu, const MoteBuild *build) {
    if (has_ended(build) || !gpu->context.compiles_in_background) return false;
    GLint complete = GL_TRUE;
    glGetProgramiv(build->program, GL_COMPLETION_STATUS_KHR, &complete);
    return !complete;
}

/* Waits for what the driver was last given. A binary that it refuses gives way to the source. */
static void advance(MoteGpu *gpu, MoteBuild *build) {
    GLint linked = GL_FALSE;
    glGetProgramiv(build->program, GL_LINK_STATUS, &linked);
    bool from_disk = build->state == MOTE_BUILD_LOADING;
    if (linked) {
        if (!from_disk) mote_program_binary_save(build->program, &build->source);
        gpu->cache_hits += from_disk;
        delete_shaders(build);
        build->work = glGetUniformLocation(build->program, "work");
        build->state = MOTE_BUILD_LINKED;
    } else if (from_disk) {
        compile(build);
    } else {
        build->state = MOTE_BUILD_FAILED;
    }
}

bool mote_build_poll(MoteGpu *gpu, MoteBuild *build) {
    while (!has_ended(build) && !gpu->linked_this_frame && !mote_build_is_busy(gpu, build)) {
        /* NVIDIA's driver leaves the last third of a compile to the thread that asks for its status. */
        gpu->linked_this_frame =
            build->state == MOTE_BUILD_COMPILING && gpu->context.compiles_in_background && !gpu->context.software;
        advance(gpu, build);
    }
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
