/* A host's GL state is on loan for the length of one call. Each piece is noted when it is first touched, and the notes
 * are played backwards at the end, so a call that touches nothing asks the driver nothing. bind.h, raster.h and
 * transfers.h take the notes: change no state that one of those has not noted. */
#pragma once

#include <glad/gl.h>

#include "runtime/gpu/gl/context.h"

typedef struct MoteNote MoteNote;
typedef void MoteRestore(const MoteNote *note);

struct MoteNote {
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
bool mote_loan_begin(const MoteFeatures *features);
void mote_loan_end(void);

/* Those of the context that is lent. Between loans, none. */
const MoteFeatures *mote_loan_features(void);

/* A note for the caller to fill in, or null if that piece has one, or if the context is not a host's. */
MoteNote *mote_loan_note(GLenum name, GLuint index, MoteRestore *restore);

/* The same in mote's own context too, for the framebuffer and viewport that a draw with no target takes. */
MoteNote *mote_loan_note_anywhere(GLenum name, GLuint index, MoteRestore *restore);

/* Clears GL's error flags, so that the next error is known to be mote's. The loan's end raises the host's again. */
void mote_loan_set_errors_aside(void);

static inline GLint mote_gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}
