/* The state guard saves and restores a host's GL state around one call into mote. Each piece of state is saved when
 * it is first touched, and all are restored in reverse order at the end. So a call that touches nothing asks the
 * driver nothing. bind.h, raster.h and transfers.h do the saving: change no state that one of them has not saved. */
#pragma once

#include <glad/gl.h>

#include "runtime/gpu/gl/context.h"

typedef struct MoteSavedState MoteSavedState;
typedef void MoteRestore(const MoteSavedState *saved);

struct MoteSavedState {
    MoteRestore *restore;
    GLenum name;
    GLuint index;
    union {
        GLint integers[12];
        GLint64 range[3];
        GLfloat floats[4];
        GLdouble doubles[2];
        GLboolean booleans[4];
    };
};

/* One that has begun already goes on. */
void mote_state_guard_begin(const MoteFeatures *features);
void mote_state_guard_end(void);

/* Returns the features of the guarded context, or none outside a guard. */
const MoteFeatures *mote_state_guard_features(void);

bool mote_state_guard_has_saved(GLenum name, GLuint index);

/* A note for the caller to fill in, or null if that piece has one, or if the context is not a host's. */
MoteSavedState *mote_state_guard_save(GLenum name, GLuint index, MoteRestore *restore);

/* The same in mote's own context too, for the framebuffer and viewport that a draw with no target takes. */
MoteSavedState *mote_state_guard_save_anywhere(GLenum name, GLuint index, MoteRestore *restore);

/* Clears GL's error flags, so that the next error is known to be mote's. The end of the guard raises the host's
 * errors again. */
void mote_state_guard_set_errors_aside(void);

static inline GLint mote_gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}
