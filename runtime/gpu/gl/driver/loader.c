#include "runtime/gpu/gl/driver/loader.h"

#include <glad/gl.h>
#include <string.h>

#include "runtime/base/array.h"
#include "runtime/base/bytes.h"

static const struct {
    void *place;
    bool is_old; /* OpenGL 3.3 has it */
} POINTERS[] = {
#define FUNCTION(name, is_old) {(void *)&glad_##name, is_old},
#include <glad/functions.h>
#undef FUNCTION
};

/* The later functions that the fragment back end calls, each after checking that the driver has it. */
static const void *const EXCEPTIONS[] = {
    /* They make loading faster. */
    &glProgramBinary, &glGetProgramBinary, &glProgramParameteri, &glMaxShaderCompilerThreadsKHR,
    /* It tells of a reset of the GPU. */
    &glGetGraphicsResetStatus,
    /* The state guard needs them for the state that a host has set with them. */
    &glClipControl, &glBlendFuncSeparatei, &glBlendEquationi, &glBlendEquationSeparatei, &glViewportIndexedfv,
    &glScissorIndexedv, &glDepthRangeIndexed, &glPauseTransformFeedback, &glResumeTransformFeedback};

static struct {
    MoteFunctions functions;
    MoteFunction *found[MOTE_COUNT(POINTERS)];
    bool is_allowed[MOTE_COUNT(POINTERS)]; /* on the fragment back end */
    bool is_limited;                       /* only those are in glad's pointers */
} loaded;

static MoteFunction *find_with(MoteLoader loader, const char *name) {
    MoteFunction *function = NULL;
    *(void **)&function = loader.load(loader.user, name);
    return function;
}

MoteFunction *mote_loader_function(const char *name) { return find_with(loaded.functions.loader, name); }

static const char *version_text(MoteLoader loader) {
    PFNGLGETSTRINGPROC get_string = loader.load ? (PFNGLGETSTRINGPROC)find_with(loader, "glGetString") : NULL;
    return get_string ? (const char *)get_string(GL_VERSION) : NULL;
}

bool mote_loader_reaches_a_context(MoteLoader loader) { return version_text(loader) != NULL; }

static void GLAD_API_PTR read_by_mapping(GLenum target, GLintptr offset, GLsizeiptr bytes, void *data) {
    const void *mapped = bytes > 0 ? glMapBufferRange(target, offset, bytes, GL_MAP_READ_BIT) : NULL;
    if (!mapped) {
        if (bytes > 0) memset(data, 0, (size_t)bytes);
        return;
    }
    memcpy(data, mapped, (size_t)bytes);
    glUnmapBuffer(target);
}

/* A function that has several names gets the one that mote calls. */
static void unify_names(bool is_es) {
    if (is_es) glGetBufferSubData = read_by_mapping;
    if (is_es) glGetGraphicsResetStatus = glGetGraphicsResetStatusKHR;
    if (!glGetGraphicsResetStatus) glGetGraphicsResetStatus = glGetGraphicsResetStatusARB;
    if (!glMaxShaderCompilerThreadsKHR) glMaxShaderCompilerThreadsKHR = glMaxShaderCompilerThreadsARB;
    if (!glClipControl) glClipControl = glClipControlEXT;
    if (!glBlendFuncSeparatei) glBlendFuncSeparatei = glBlendFuncSeparateiARB;
    if (!glBlendEquationi) glBlendEquationi = glBlendEquationiARB;
    if (!glBlendEquationSeparatei) glBlendEquationSeparatei = glBlendEquationSeparateiARB;
}

static bool is_exception(const void *place) {
    for (size_t i = 0; i < MOTE_COUNT(EXCEPTIONS); i++) {
        if (EXCEPTIONS[i] == place) return true;
    }
    return false;
}

static void set_pointer(size_t index, MoteFunction *function) {
    memcpy(POINTERS[index].place, (const void *)&function, sizeof function);
}

/* glad loads nothing later than ES 3.0 from an ES context, so that needs no list. */
static void note_pointers(bool is_es) {
    bool is_found[MOTE_COUNT(POINTERS)];
    for (size_t i = 0; i < MOTE_COUNT(POINTERS); i++) {
        memcpy((void *)&loaded.found[i], POINTERS[i].place, sizeof *loaded.found);
        is_found[i] = loaded.found[i] != NULL;
        loaded.is_allowed[i] = is_es || POINTERS[i].is_old || is_exception(POINTERS[i].place);
    }
    loaded.functions.hash = mote_bytes_hash((const char *)is_found, sizeof is_found);
    loaded.is_limited = false;
}

bool mote_loader_load(MoteLoader loader, MoteFunctions *functions, MoteFeatures *features) {
    static const char es_start[] = "OpenGL ES";
    const char *text = version_text(loader);
    if (!text) return false;
    features->is_es = strncmp(text, es_start, sizeof es_start - 1) == 0;
    for (size_t i = 0; i < MOTE_COUNT(POINTERS); i++) set_pointer(i, NULL);
    loaded.functions.loader = loader;
    features->version = (features->is_es ? gladLoadGLES2 : gladLoadGL)(mote_loader_function);
    unify_names(features->is_es);
    note_pointers(features->is_es);
    *functions = loaded.functions;
    return features->version != 0;
}

void mote_loader_select(MoteFunctions functions, MoteBackend backend) {
    if (functions.hash != loaded.functions.hash || functions.loader.load != loaded.functions.loader.load ||
        functions.loader.user != loaded.functions.loader.user)
        mote_loader_load(functions.loader, &functions, &(MoteFeatures){0});
    bool is_limited = backend == MOTE_BACKEND_FRAGMENT;
    if (is_limited == loaded.is_limited) return;
    loaded.is_limited = is_limited;
    for (size_t i = 0; i < MOTE_COUNT(POINTERS); i++) {
        if (!loaded.is_allowed[i]) set_pointer(i, is_limited ? NULL : loaded.found[i]);
    }
}
