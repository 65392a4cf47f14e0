/* What a finalizer leaves behind, since it may run while no context is current. */
#pragma once

#include <glad/gl.h>

#include "runtime/gpu/gl/context.h"

/* A labelled GL object, by which a context is known again. A new context may get the address of one that the host has
 * destroyed. Our GL names would then stand for the host's objects, but those have no such label. */
typedef struct MoteContextMarker {
    void *context;
    GLenum kind; /* GL_BUFFER or GL_TEXTURE */
    GLuint name;
} MoteContextMarker;

/* The marker must stay at its address. */
void mote_context_mark(const MoteContextMarker *marker);

/* `context` is the current one. */
bool mote_context_has_marker(const void *context, const MoteContextMarker *marker);

/* `destroy(object)` runs at the next `mote_context_collect` under the context of the marker, which `object` owns. */
typedef struct MoteDeferredDelete {
    MoteContextMarker marker;
    void *object;
    void (*destroy)(void *object);
    struct MoteDeferredDelete *next;
} MoteDeferredDelete;

void mote_context_discard(MoteDeferredDelete *deferred_delete);

/* Between `mote_context_enter` and `mote_context_leave`. */
void mote_deferred_deletes_run(const void *context);
