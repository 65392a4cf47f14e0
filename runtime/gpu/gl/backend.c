#include "runtime/gpu/gl/backend.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/gpu/gl/host_state.h"

enum { VERTEX_BLOCKS = 5 };

const char *const mote_backend_names[] = {
    [MOTE_BACKEND_AUTO] = "auto", [MOTE_BACKEND_COMPUTE] = "compute", [MOTE_BACKEND_FRAGMENT] = "fragment", NULL};

MoteStatus mote_backend_apply_environment(MoteBackend *backend) {
    const char *name = getenv("MOTE_BACKEND");
    if (*backend != MOTE_BACKEND_AUTO || !name || !*name) return MOTE_OK;
    for (int i = 0; mote_backend_names[i]; i++) {
        if (strcmp(name, mote_backend_names[i]) != 0) continue;
        *backend = (MoteBackend)i;
        return MOTE_OK;
    }
    return MOTE_FAIL(MOTE_BAD_ARGUMENT, "MOTE_BACKEND must be \"auto\", \"compute\" or \"fragment\", not \"%.40s\"",
                     name);
}

static const char *renderer(void) { return (const char *)glGetString(GL_RENDERER); }

static MoteStatus check_compute(int version) {
    if (version < GLAD_MAKE_VERSION(4, 3)) {
        return MOTE_FAIL(MOTE_NO_OPENGL, "the compute back end needs OpenGL 4.3, but %s gives %d.%d", renderer(),
                         GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
    }
    int blocks = mote_gl_integer(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS);
    if (blocks >= VERTEX_BLOCKS) return MOTE_OK;
    return MOTE_FAIL(MOTE_NO_OPENGL, "the compute back end needs %d storage blocks in a vertex shader, but %s gives %d",
                     VERTEX_BLOCKS, renderer(), blocks);
}

static MoteStatus check_fragment(int version) {
    if (version >= GLAD_MAKE_VERSION(3, 3)) return MOTE_OK;
    return MOTE_FAIL(MOTE_NO_OPENGL, "mote needs OpenGL 3.3 or OpenGL ES 3.0, but %s gives OpenGL %d.%d", renderer(),
                     GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
}

MoteStatus mote_backend_choose(int version, MoteBackend *backend) {
    if (*backend == MOTE_BACKEND_COMPUTE) return check_compute(version);
    if (*backend == MOTE_BACKEND_AUTO)
        *backend = check_compute(version) == MOTE_OK ? MOTE_BACKEND_COMPUTE : MOTE_BACKEND_FRAGMENT;
    return *backend == MOTE_BACKEND_COMPUTE ? MOTE_OK : check_fragment(version);
}
