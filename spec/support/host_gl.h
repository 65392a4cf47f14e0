/* What the files of the `host_gl` module share. It has GL functions of its own, apart from mote's. */
#pragma once

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <lauxlib.h>
#include <stdbool.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* More of each than mote uses. */
enum { UNITS = 12, STORAGE_BLOCKS = 8, UNIFORM_BLOCKS = 20 };

/* Of the compatibility profile. */
enum {
    ALPHA_TEST = 0x0BC0,
    POLYGON_STIPPLE = 0x0B42,
    CLAMP_FRAGMENT_COLOR = 0x891B,
    RED_SCALE = 0x0D14,
    ALPHA_BIAS = 0x0D1D
};

static inline bool is_compatible(void) {
    GLint profile = 0;
    glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    return profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
}

extern const luaL_Reg context_functions[], dirty_state_functions[], state_functions[], texture_functions[];
