/* What a finalizer leaves behind, since it may run while no context is current. */
#pragma once

#include <glad/gl.h>

#include "runtime/gpu/gl/context.h"

/* A GL object by which a context is known again. A new context may get the address of one that the host has destroyed,
 * and our GL names would then stand for the host's objects. It is a shader that is never compiled, since a shader's
 * source is the only text that every version of OpenGL can store and give back. */
typedef struct MoteContextMarker {
    void *context;
    GLuint shader;
} MoteContextMarker;

/* Marks the entered context. The marker must stay at its address until it is unmarked. All zeroes is unmarked. */
void mote_context_mark(MoteContextMarker *marker);
void mote_context_unmark(const MoteContextMarker *marker);

/* `context` is the current one. */
bool mote_context_has_marker(const void *context, const MoteContextMarker *marker);

/* `destroy(object)` runs with `context` entered, when mote next finds that to be current. `object` owns all of this. */
typedef struct MoteDeferredDelete {
    MoteContextMarker marker;
    const MoteContext *context;
    void *object;
    void (*destroy)(void *object);
    struct MoteDeferredDelete *next;
} MoteDeferredDelete;

void mote_context_discard(MoteDeferredDelete *deferred_delete);

/* Takes one that has been discarded under the current context, or gives null. */
MoteDeferredDelete *mote_deferred_delete_take(const void *context);
