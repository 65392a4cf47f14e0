/* What a finalizer leaves behind, since it may run while no context is current. */
#pragma once

#include <glad/gl.h>

#include "runtime/gpu/gl/context.h"

/* `destroy(object)` runs at the next `mote_context_collect` under its context. */
typedef struct MoteDeferredDelete {
    void *context;
    void *object;
    void (*destroy)(void *object);
    GLenum marker_kind; /* GL_BUFFER or GL_TEXTURE */
    GLuint marker;
    struct MoteDeferredDelete *next;
} MoteDeferredDelete;

/* Labels the context marker, a GL object that `object` owns. A new context may get the address of one that the host
 * has destroyed. Our GL names would then stand for the host's objects, but those have no such label. */
void mote_deferred_delete_mark(const MoteDeferredDelete *deferred_delete);

void mote_context_discard(MoteDeferredDelete *deferred_delete);

/* Between `mote_context_enter` and `mote_context_leave`. */
void mote_deferred_deletes_run(const void *context);
