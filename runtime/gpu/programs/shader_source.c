#include "runtime/gpu/programs/shader_source.h"

#include <stdio.h>

#include "runtime/base/embedded.h"
#include "runtime/os/files.h"
#include "runtime/os/paths.h"

enum { MAX_PATH = 1024, USUAL_BYTES = 1 << 15 };

static const char NVIDIA_EXTENSIONS[] = "#extension GL_NV_gpu_shader5 : require\n"
                                        "#extension GL_NV_shader_atomic_int64 : require\n"
                                        "#define PACKED_ACCUMULATORS\n";

extern const MoteEmbeddedFile mote_shader_files[];

static const char *included_text(const char *quoted, char *const *code) {
    int length = (int)strcspn(quoted + 1, "\">");
    char path[MAX_PATH];
    for (int part = 0; code && *quoted == '<' && part < MOTE_CODE_COUNT; part++) {
        if (code[part] && strncmp(quoted + 1, mote_code_names[part], (size_t)length) == 0) return code[part];
    }
    (void)snprintf(path, sizeof path, *quoted == '<' ? "shaders/table/shared/%.*s.glsl" : "shaders/%.*s", length,
                   quoted + 1);
    return mote_embedded_text(mote_shader_files, path);
}

/* NOLINTNEXTLINE(misc-no-recursion): only our own files include, and none includes itself. */
static MoteStatus expand(MoteBytes *text, const char *source, char *const *code) {
    static const char directive[] = "#include ";
    if (!source) return MOTE_FAIL(MOTE_BAD_SHADER, "a shader names a file that is not built in");
    while (*source) {
        size_t length = strcspn(source, "\n");
        if (strncmp(source, directive, sizeof directive - 1) == 0) {
            MOTE_TRY(expand(text, included_text(source + sizeof directive - 1, code), code));
        } else {
            MOTE_TRY(mote_bytes_append(text, source, length));
            MOTE_TRY(mote_bytes_append(text, "\n", 1));
        }
        source += length + (source[length] != '\0');
    }
    return MOTE_OK;
}

static MoteStatus add_stage(const MoteGpu *gpu, MoteProgramDescription description, GLenum kind, const char *suffix,
                            MoteShaderSource *source) {
    source->stages[source->stage_count++] = (MoteStage){kind, suffix, source->text.count};
    char lines[MAX_PATH];
    (void)snprintf(lines, sizeof lines, "#version 430\n%s%s", gpu->context.packs_accumulators ? NVIDIA_EXTENSIONS : "",
                   gpu->context.software ? "#define SOFTWARE\n" : "");
    MOTE_TRY(expand(&source->text, lines, NULL));
    if (description.defines) MOTE_TRY(expand(&source->text, description.defines, description.code));
    (void)snprintf(lines, sizeof lines, "#include \"layout/particles.glsl\"\n#include \"%s.%s\"\n",
                   kind == GL_FRAGMENT_SHADER ? description.fragment : description.name, suffix);
    MOTE_TRY(expand(&source->text, lines, description.code));
    return mote_bytes_append(&source->text, "", 1);
}

MoteStatus mote_shader_assemble(const MoteGpu *gpu, MoteProgramDescription description, MoteShaderSource *source) {
    *source = (MoteShaderSource){0};
    (void)snprintf(source->name, sizeof source->name, "%s", description.name);
    MOTE_TRY(MOTE_RESERVE(source->text, USUAL_BYTES));
    if (!description.fragment) return add_stage(gpu, description, GL_COMPUTE_SHADER, "comp", source);
    MOTE_TRY(add_stage(gpu, description, GL_VERTEX_SHADER, "vert", source));
    return add_stage(gpu, description, GL_FRAGMENT_SHADER, "frag", source);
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
