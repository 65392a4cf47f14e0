/* What the files of the `host_gl` module share. It has GL functions of its own, apart from mote's. */
#pragma once

#include <lauxlib.h>

#include "spec/support/game_gl.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* At least as many of each as mote uses. */
enum { UNITS = 32, STORAGE_BLOCKS = 8, UNIFORM_BLOCKS = 24 };

/* Of the compatibility profile. */
enum {
    POINT_SMOOTH = 0x0B10,
    ALPHA_TEST = 0x0BC0,
    POLYGON_STIPPLE = 0x0B42,
    CLAMP_FRAGMENT_COLOR = 0x891B,
    RED_SCALE = 0x0D14,
    ALPHA_BIAS = 0x0D1D
};

static inline bool is_compatible(void) {
    GLint profile = 0;
    if (!is_es()) glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    return profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
}

/* A name of OpenGL's, with the first version of desktop OpenGL that has it. With 0, OpenGL ES has it too. */
typedef struct Versioned {
    GLenum name;
    int since;
} Versioned;

static inline bool has(int since) { return since == 0 || has_desktop_version(since); }

/* Feedback that cannot be paused keeps any other program from being used. */
static inline bool can_pause_feedback(void) { return is_es() || has(40) || GLAD_GL_ARB_transform_feedback2; }

extern const luaL_Reg context_functions[], dirty_state_functions[], state_functions[], texture_functions[];
