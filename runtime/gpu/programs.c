#include "runtime/gpu/programs.h"

#include <stdio.h>

#include "runtime/embedded.h"

/* Programs that nothing uses are kept a while: an edit that is undone, or an effect spawned again, finds them. */
enum { MAX_IDLE_PROGRAMS = 48, MAX_PATH = 1024 };

extern const MoteEmbeddedFile mote_shader_files[];

const char *const mote_code_names[MOTE_CODE_COUNT] = {"row",    "storage", "birth",    "motion",
                                                      "sprite", "look",    "migration"};

typedef MOTE_ARRAY(char) Text;

struct MoteProgram {
    GLuint name;
    GLint work;
    uint32_t users;
    Text source; /* each stage's text, ended by a zero */
    MoteProgram *next;
};

uint32_t mote_page_threads(const MoteGpu *gpu) { return gpu->context.software ? 1 : 16; }

static MoteStatus append(Text *text, const char *bytes, size_t count) {
    MOTE_TRY(MOTE_RESERVE(*text, text->count + count + 1));
    if (text->items) memcpy(text->items + text->count, bytes, count);
    text->count += (uint32_t)count;
    return MOTE_OK;
}

static const char *included_text(const char *quoted, char *const *code) {
    int length = (int)strcspn(quoted + 1, "\">");
    char path[MAX_PATH];
    (void)snprintf(path, sizeof path, "%s%.*s", *quoted == '<' ? "" : "shaders/", length, quoted + 1);
    for (int part = 0; code && part < MOTE_CODE_COUNT; part++) {
        if (strcmp(path, mote_code_names[part]) == 0) return code[part];
    }
    return mote_embedded_text(mote_shader_files, path);
}

/* NOLINTNEXTLINE(misc-no-recursion): only our own files include, and none includes itself. */
static MoteStatus expand(Text *text, const char *source, char *const *code) {
    static const char directive[] = "#include ";
    if (!source) return MOTE_FAIL(MOTE_BAD_SHADER, "a shader names a file that is not built in");
    while (*source) {
        size_t length = strcspn(source, "\n");
        if (strncmp(source, directive, sizeof directive - 1) == 0) {
            MOTE_TRY(expand(text, included_text(source + sizeof directive - 1, code), code));
        } else {
            MOTE_TRY(append(text, source, length));
            MOTE_TRY(append(text, "\n", 1));
        }
        source += length + (source[length] != '\0');
    }
    return MOTE_OK;
}

static MoteStatus assemble(const MoteGpu *gpu, MoteProgramRecipe recipe, const char *suffix, Text *text) {
    char head[MAX_PATH];
    (void)snprintf(head, sizeof head,
                   "#version 430\n%s#define PAGE_THREADS %uu\n%s\n#include \"layout.glsl\"\n#include \"%s.%s\"\n",
                   gpu->context.software ? "#define SOFTWARE\n" : "", mote_page_threads(gpu),
                   recipe.defines ? recipe.defines : "", recipe.name, suffix);
    MOTE_TRY(expand(text, head, recipe.code));
    return append(text, "", 1);
}

/* With MOTE_SHADER_DUMP set to a folder, each shader is written there as the driver gets it. */
static void dump(const char *source, const char *name, const char *suffix) {
    const char *folder = getenv("MOTE_SHADER_DUMP");
    if (!folder) return;
    uint32_t digest = 0;
    for (const char *c = source; *c; c++) digest = digest * 31 + (unsigned char)*c;
    char path[MAX_PATH];
    (void)snprintf(path, sizeof path, "%s/%s-%08x.%s", folder, strrchr(name, '/') ? strrchr(name, '/') + 1 : name,
                   digest, suffix);
    FILE *file = fopen(path, "w");
    if (!file) return;
    (void)fputs(source, file);
    (void)fclose(file);
}

static MoteStatus attach(GLuint program, GLenum stage, const char *source, const char *name, const char *suffix) {
    dump(source, name, suffix);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint compiled = 0;
    char log[MAX_PATH] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glDeleteShader(shader);
    return compiled ? MOTE_OK : MOTE_FAIL(MOTE_BAD_SHADER, "the driver refused %s.%s: %s", name, suffix, log);
}

static MoteStatus build(MoteProgram *program, MoteProgramRecipe recipe) {
    const char *source = program->source.items;
    if (recipe.draws) {
        MOTE_TRY(attach(program->name, GL_VERTEX_SHADER, source, recipe.name, "vert"));
        MOTE_TRY(attach(program->name, GL_FRAGMENT_SHADER, source + strlen(source) + 1, recipe.name, "frag"));
    } else {
        MOTE_TRY(attach(program->name, GL_COMPUTE_SHADER, source, recipe.name, "comp"));
    }
    glLinkProgram(program->name);
    GLint linked = 0;
    glGetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[MAX_PATH] = "";
        glGetProgramInfoLog(program->name, sizeof log, NULL, log);
        return MOTE_FAIL(MOTE_BAD_SHADER, "the driver could not link the %s shader: %s", recipe.name, log);
    }
    program->work = glGetUniformLocation(program->name, "work");
    return MOTE_OK;
}

static void destroy(MoteGpu *gpu, MoteProgram *program) {
    glDeleteProgram(program->name);
    gpu->objects--;
    MOTE_FREE(program->source);
    free(program);
}

static MoteProgram *take_cached(MoteGpu *gpu, const Text *source) {
    for (MoteProgram **link = &gpu->programs; *link; link = &(*link)->next) {
        MoteProgram *program = *link;
        if (program->source.count != source->count) continue;
        if (memcmp(program->source.items, source->items, source->count) != 0) continue;
        *link = program->next;
        return program;
    }
    return NULL;
}

/* Takes the text out of `source`. */
static MoteStatus compile(MoteGpu *gpu, MoteProgramRecipe recipe, Text *source, MoteProgram **compiled) {
    MoteProgram *program = malloc(sizeof *program);
    if (!program) return MOTE_FAIL_MEMORY();
    *program = (MoteProgram){.name = glCreateProgram(), .source = *source};
    *source = (Text){0};
    gpu->objects++;
    gpu->compiles++;
    MoteStatus status = build(program, recipe);
    if (status == MOTE_OK) {
        *compiled = program;
    } else {
        destroy(gpu, program);
    }
    return status;
}

MoteStatus mote_program_acquire(MoteGpu *gpu, MoteProgramRecipe recipe, MoteProgram **program) {
    if (*program) return MOTE_OK;
    Text source = {0};
    MoteStatus status = assemble(gpu, recipe, recipe.draws ? "vert" : "comp", &source);
    if (status == MOTE_OK && recipe.draws) status = assemble(gpu, recipe, "frag", &source);
    if (status == MOTE_OK) *program = take_cached(gpu, &source);
    if (status == MOTE_OK && !*program) status = compile(gpu, recipe, &source, program);
    MOTE_FREE(source);
    MOTE_TRY(status);
    (*program)->users++;
    (*program)->next = gpu->programs;
    gpu->programs = *program;
    return MOTE_OK;
}

void mote_program_release(MoteGpu *gpu, MoteProgram *program) {
    if (!program || --program->users > 0) return;
    int idle = 0;
    for (MoteProgram **link = &gpu->programs; *link;) {
        MoteProgram *cached = *link;
        if (cached->users > 0 || ++idle <= MAX_IDLE_PROGRAMS) {
            link = &cached->next;
            continue;
        }
        *link = cached->next;
        destroy(gpu, cached);
    }
}

void mote_program_use(const MoteProgram *program, uint32_t x, uint32_t y, uint32_t z) {
    glUseProgram(program->name);
    glUniform3ui(program->work, x, y, z);
}

void mote_programs_clear(MoteGpu *gpu) {
    while (gpu->programs) {
        MoteProgram *program = gpu->programs;
        gpu->programs = program->next;
        destroy(gpu, program);
    }
}
