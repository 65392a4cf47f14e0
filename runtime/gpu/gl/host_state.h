/* A host's GL state is on state guard for the length of one call. Each piece is noted when it is first touched, and the
 * notes are played backwards at the end, so a call that touches nothing asks the driver nothing. bind.h, raster.h and
 * transfers.h take the notes: change no state that one of those has not noted. */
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
        GLint integers[6];
        GLint64 range[3];
        GLfloat floats[4];
        GLdouble doubles[2];
        GLboolean booleans[4];
    };
};

/* False if one has begun already, which then goes on. */
bool mote_state_guard_begin(const MoteFeatures *features);
void mote_state_guard_end(void);

/* Those of the context that is lent. Between state guards, none. */
const MoteFeatures *mote_state_guard_features(void);

/* A note for the caller to fill in, or null if that piece has one, or if the context is not a host's. */
MoteSavedState *mote_state_guard_save(GLenum name, GLuint index, MoteRestore *restore);

/* The same in mote's own context too, for the framebuffer and viewport that a draw with no target takes. */
MoteSavedState *mote_state_guard_save_anywhere(GLenum name, GLuint index, MoteRestore *restore);

/* Clears GL's error flags, so that the next error is known to be mote's. The state guard's end raises the host's again.
 */
void mote_state_guard_set_errors_aside(void);

static inline GLint mote_gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}
