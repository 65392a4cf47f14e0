#include "runtime/gpu/gl/driver/backend.h"

#include <string.h>

#include "runtime/gpu/gl/host_state.h"
#include "runtime/os/paths.h"

enum { VERTEX_BLOCKS = 5 };

const char *const mote_backend_names[] = {
    [MOTE_BACKEND_AUTO] = "auto", [MOTE_BACKEND_COMPUTE] = "compute", [MOTE_BACKEND_FRAGMENT] = "fragment", NULL};

MoteStatus mote_backend_apply_environment(MoteBackend *backend) {
    MotePath variable;
    if (*backend != MOTE_BACKEND_AUTO || !mote_path_from_environment("MOTE_BACKEND", &variable)) return MOTE_OK;
    const char *name = variable.text;
    if (!*name) return MOTE_OK;
    for (int i = 0; mote_backend_names[i]; i++) {
        if (strcmp(name, mote_backend_names[i]) != 0) continue;
        *backend = (MoteBackend)i;
        return MOTE_OK;
    }
    return MOTE_FAIL(MOTE_BAD_ARGUMENT, "MOTE_BACKEND must be \"auto\", \"compute\" or \"fragment\", not \"%.40s\"",
                     name);
}

static const char *renderer(void) { return (const char *)glGetString(GL_RENDERER); }

static MoteStatus refuse_version(const MoteFeatures *features, const char *need) {
    return MOTE_FAIL(MOTE_NO_OPENGL, "%s, but %s gives OpenGL %s%d.%d", need, renderer(), features->is_es ? "ES " : "",
                     GLAD_VERSION_MAJOR(features->version), GLAD_VERSION_MINOR(features->version));
}

static MoteStatus check_compute(const MoteFeatures *features) {
    if (features->is_es || features->version < GLAD_MAKE_VERSION(4, 3))
        return refuse_version(features, "the compute back end needs OpenGL 4.3");
    int blocks = mote_gl_integer(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS);
    if (blocks >= VERTEX_BLOCKS) return MOTE_OK;
    return MOTE_FAIL(MOTE_NO_OPENGL, "the compute back end needs %d storage blocks in a vertex shader, but %s gives %d",
                     VERTEX_BLOCKS, renderer(), blocks);
}

static MoteStatus check_es_extensions(void) {
    if (GLAD_GL_EXT_color_buffer_float && GLAD_GL_EXT_float_blend) return MOTE_OK;
    return MOTE_FAIL(MOTE_NO_OPENGL, "on OpenGL ES and WebGL, mote draws and blends into floats, but %s lacks %s%s%s",
                     renderer(), GLAD_GL_EXT_color_buffer_float ? "" : "EXT_color_buffer_float",
                     GLAD_GL_EXT_color_buffer_float || GLAD_GL_EXT_float_blend ? "" : " and ",
                     GLAD_GL_EXT_float_blend ? "" : "EXT_float_blend");
}

static MoteStatus check_fragment(const MoteFeatures *features) {
    if (features->version < (features->is_es ? GLAD_MAKE_VERSION(3, 0) : GLAD_MAKE_VERSION(3, 3)))
        return refuse_version(features, "mote needs OpenGL 3.3 or OpenGL ES 3.0");
    if (features->is_es) MOTE_TRY(check_es_extensions());
    int side = mote_gl_integer(GL_MAX_TEXTURE_SIZE);
    if (side >= MOTE_STORAGE_WIDTH) return MOTE_OK;
    return MOTE_FAIL(MOTE_NO_OPENGL, "mote needs textures of %d pixels a side, but %s gives %d", MOTE_STORAGE_WIDTH,
                     renderer(), side);
}

MoteStatus mote_backend_choose(const MoteFeatures *features, MoteBackend *backend) {
    if (*backend == MOTE_BACKEND_AUTO)
        *backend = check_compute(features) == MOTE_OK ? MOTE_BACKEND_COMPUTE : MOTE_BACKEND_FRAGMENT;
    return *backend == MOTE_BACKEND_COMPUTE ? check_compute(features) : check_fragment(features);
}
