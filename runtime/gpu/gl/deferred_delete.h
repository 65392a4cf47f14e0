/* What a finalizer leaves behind, since it may run while no context is current. */
#pragma once

#include <glad/gl.h>

#include "runtime/gpu/gl/context.h"

/* `destroy(object)` runs at the next `mote_context_collect` under its context. */
typedef struct MoteGarbage {
    void *context;
    void *object;
    void (*destroy)(void *object);
    GLenum witness_kind; /* GL_BUFFER or GL_TEXTURE */
    GLuint witness;
    struct MoteGarbage *next;
} MoteGarbage;

/* Labels the witness, an object that it owns. A new context may get the address of one that the host has destroyed,
 * and its names then stand for the host's objects, which have no such label. */
void mote_garbage_mark(const MoteGarbage *garbage);

void mote_context_discard(MoteGarbage *garbage);

/* Between `mote_context_enter` and `mote_context_leave`. */
void mote_garbage_destroy_under(const void *context);
