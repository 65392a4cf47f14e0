#include "runtime/gpu/programs/shader_source.h"

#include <stdio.h>

#include "runtime/base/embedded.h"
#include "runtime/gpu/programs/bindings.h"
#include "runtime/os/files.h"
#include "runtime/os/paths.h"

enum { MAX_PATH = 1024, USUAL_BYTES = 1 << 15 };

#define NVIDIA_EXTENSIONS \
    "#extension GL_NV_gpu_shader5 : require\n" \
    "#extension GL_NV_shader_atomic_int64 : require\n" \
    "#define PACKED_ACCUMULATORS\n"
#define FRAGMENT_LINES "#define FRAGMENT_BACKEND\n#include \"backends/portable.glsl\"\n"

extern const MoteEmbeddedFile mote_shader_files[];

typedef struct Assembly {
    MoteBytes *text;
    char *const *code;
    bool has_compute;
} Assembly;

static bool starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

/* A name in angle brackets is a part of the emitter's code. The folder "backend" stands for that of the back end. */
static const char *included_text(const Assembly *assembly, const char *quoted) {
    static const char backend[] = "backend/";
    const char *name = quoted + 1;
    int length = (int)strcspn(name, "\">");
    for (int part = 0; assembly->code && *quoted == '<' && part < MOTE_CODE_COUNT; part++) {
        if (assembly->code[part] && strncmp(name, mote_code_names[part], (size_t)length) == 0)
            return assembly->code[part];
    }
    char path[MAX_PATH];
    if (starts_with(name, backend)) {
        int skipped = (int)strlen(backend);
        (void)snprintf(path, sizeof path, "shaders/backends/%s/%.*s", assembly->has_compute ? "compute" : "fragment",
                       length - skipped, name + skipped);
    } else {
        (void)snprintf(path, sizeof path, *quoted == '<' ? "shaders/table/shared/%.*s.glsl" : "shaders/%.*s", length,
                       name);
    }
    return mote_embedded_text(mote_shader_files, path);
}

/* GLSL 3.30 has no work groups, no bindings and no continued lines. */
static MoteStatus add_line(const Assembly *assembly, const char *line, size_t length) {
    if (!assembly->has_compute && starts_with(line, "layout(")) {
        if (starts_with(line, "layout(local_size")) return MOTE_OK;
        MOTE_TRY(mote_binding_take_out(assembly->text, &line, &length));
    }
    bool continues = length > 0 && line[length - 1] == '\\';
    MOTE_TRY(mote_bytes_append(assembly->text, line, length - continues));
    return continues ? MOTE_OK : mote_bytes_append(assembly->text, "\n", 1);
}

/* NOLINTNEXTLINE(misc-no-recursion): only our own files include, and none includes itself. */
static MoteStatus expand(const Assembly *assembly, const char *source) {
    static const char directive[] = "#include ";
    if (!source) return MOTE_FAIL(MOTE_BAD_SHADER, "a shader names a file that is not built in");
    while (*source) {
        size_t length = strcspn(source, "\n");
        MOTE_TRY(starts_with(source, directive) ? expand(assembly, included_text(assembly, source + strlen(directive)))
                                                : add_line(assembly, source, length));
        source += length + (source[length] != '\0');
    }
    return MOTE_OK;
}

static const char *first_lines(const MoteContext *context) {
    if (context->backend == MOTE_BACKEND_COMPUTE)
        return context->packs_accumulators ? "#version 430\n" NVIDIA_EXTENSIONS : "#version 430\n";
    return context->features.is_es ? "#version 300 es\n" FRAGMENT_LINES : "#version 330\n" FRAGMENT_LINES;
}

/* `body` includes the stage's own file. */
static MoteStatus add_stage(const MoteGpu *gpu, MoteProgramDescription description, GLenum kind, const char *body,
                            MoteShaderSource *source) {
    const char *suffix = kind == GL_COMPUTE_SHADER ? "comp" : kind == GL_VERTEX_SHADER ? "vert" : "frag";
    source->stages[source->stage_count++] = (MoteStage){kind, suffix, source->text.count};
    Assembly assembly = {&source->text, description.code, mote_gpu_has_compute(gpu)};
    MOTE_TRY(expand(&assembly, first_lines(&gpu->context)));
    if (gpu->context.software) MOTE_TRY(expand(&assembly, "#define SOFTWARE\n"));
    if (description.defines) MOTE_TRY(expand(&assembly, description.defines));
    MOTE_TRY(expand(&assembly, "#include \"layout/particles.glsl\"\n#include \"backend/prelude.glsl\"\n"));
    MOTE_TRY(expand(&assembly, body));
    return mote_bytes_append(&source->text, "", 1);
}

static MoteStatus add_kernel(const MoteGpu *gpu, MoteProgramDescription description, MoteShaderSource *source) {
    char body[MAX_PATH];
    if (mote_gpu_has_compute(gpu)) {
        (void)snprintf(body, sizeof body, "#include \"%s.comp\"", description.name);
        return add_stage(gpu, description, GL_COMPUTE_SHADER, body, source);
    }
    MOTE_TRY(add_stage(gpu, (MoteProgramDescription){0}, GL_VERTEX_SHADER, "#include \"backend/kernel.vert\"", source));
    (void)snprintf(body, sizeof body,
                   "#include \"backend/kernel_start.glsl\"\n#include \"%s.comp\"\n#include \"backend/kernel_end.glsl\"",
                   description.name);
    return add_stage(gpu, description, GL_FRAGMENT_SHADER, body, source);
}

MoteStatus mote_shader_assemble(const MoteGpu *gpu, MoteProgramDescription description, MoteShaderSource *source) {
    *source = (MoteShaderSource){0};
    (void)snprintf(source->name, sizeof source->name, "%s", description.name);
    MOTE_TRY(MOTE_RESERVE(source->text, USUAL_BYTES));
    if (!description.fragment) return add_kernel(gpu, description, source);
    char body[MAX_PATH];
    (void)snprintf(body, sizeof body, "#include \"%s.vert\"", description.name);
    MOTE_TRY(add_stage(gpu, description, GL_VERTEX_SHADER, body, source));
    (void)snprintf(body, sizeof body, "#include \"%s.frag\"", description.fragment);
    return add_stage(gpu, description, GL_FRAGMENT_SHADER, body, source);
}

void mote_shader_dump(const MoteShaderSource *source) {
    MotePath folder, path;
    if (!mote_path_from_environment("MOTE_SHADER_DUMP", &folder)) return;
    const char *slash = strrchr(source->name, '/');
    for (uint32_t i = 0; i < source->stage_count; i++) {
        const char *text = source->text.items + source->stages[i].start;
        mote_path_format(&path, "%s/%s-%08x.%s", folder.text, slash ? slash + 1 : source->name,
                         (uint32_t)mote_bytes_hash(text, strlen(text)), source->stages[i].suffix);
        FILE *file = mote_file_open(path.text, "w");
        if (!file) return;
        (void)fputs(text, file);
        (void)fclose(file);
    }
}
