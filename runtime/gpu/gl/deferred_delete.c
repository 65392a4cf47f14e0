#include "runtime/gpu/gl/deferred_delete.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "runtime/os/process.h"

typedef struct Label {
    char text[32];
} Label;

static MoteDeferredDelete *_Atomic discarded;

static Label label_of(const MoteContextMarker *marker) {
    Label label;
    (void)snprintf(label.text, sizeof label.text, "// mote %p", (const void *)marker);
    return label;
}

void mote_context_mark(MoteContextMarker *marker) {
    *marker = (MoteContextMarker){mote_context_entered()->handle, glCreateShader(GL_VERTEX_SHADER)};
    Label label = label_of(marker);
    glShaderSource(marker->shader, 1, &(const char *){label.text}, NULL);
}

void mote_context_unmark(const MoteContextMarker *marker) {
    if (marker->shader) glDeleteShader(marker->shader);
}

bool mote_context_has_marker(const void *context, const MoteContextMarker *marker) {
    if (marker->context != context || !glIsShader(marker->shader)) return false;
    Label found = {""};
    glGetShaderSource(marker->shader, sizeof found.text, NULL, found.text);
    return strcmp(found.text, label_of(marker).text) == 0;
}

void mote_context_discard(MoteDeferredDelete *deferred_delete) {
    mote_process_lock();
    deferred_delete->next = discarded;
    discarded = deferred_delete;
    mote_process_unlock();
}

MoteDeferredDelete *mote_deferred_delete_take(const void *context) {
    if (!discarded) return NULL;
    mote_process_lock();
    MoteDeferredDelete *first = discarded;
    MoteDeferredDelete **link = &first;
    for (; *link && !mote_context_has_marker(context, &(*link)->marker); link = &(*link)->next) {
        if ((*link)->marker.context == context) (*link)->marker.context = NULL;
    }
    MoteDeferredDelete *due = *link;
    if (due) *link = due->next;
    discarded = first;
    mote_process_unlock();
    return due;
}
