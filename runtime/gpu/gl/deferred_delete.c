#include "runtime/gpu/gl/deferred_delete.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "runtime/os/process.h"

typedef struct Label {
    char text[32];
} Label;

static MoteDeferredDelete *_Atomic discarded;

static Label label_of(const MoteDeferredDelete *deferred_delete) {
    Label label;
    (void)snprintf(label.text, sizeof label.text, "mote %p", deferred_delete->object);
    return label;
}

void mote_deferred_delete_mark(const MoteDeferredDelete *deferred_delete) {
    glObjectLabel(deferred_delete->marker_kind, deferred_delete->marker, -1, label_of(deferred_delete).text);
}

static bool has_marker(const MoteDeferredDelete *deferred_delete) {
    if (!(deferred_delete->marker_kind == GL_BUFFER ? glIsBuffer : glIsTexture)(deferred_delete->marker)) return false;
    Label found = {""};
    glGetObjectLabel(deferred_delete->marker_kind, deferred_delete->marker, sizeof found.text, NULL, found.text);
    return strcmp(found.text, label_of(deferred_delete).text) == 0;
}

void mote_context_discard(MoteDeferredDelete *deferred_delete) {
    mote_process_lock();
    deferred_delete->next = discarded;
    discarded = deferred_delete;
    mote_process_unlock();
}

void mote_deferred_deletes_run(const void *context) {
    if (!discarded) return;
    mote_process_lock();
    MoteDeferredDelete *first = discarded;
    for (MoteDeferredDelete **link = &first; *link;) {
        MoteDeferredDelete *deferred_delete = *link;
        if (deferred_delete->context == context && !has_marker(deferred_delete)) deferred_delete->context = NULL;
        if (deferred_delete->context != context) {
            link = &deferred_delete->next;
            continue;
        }
        *link = deferred_delete->next;
        deferred_delete->destroy(deferred_delete->object);
    }
    discarded = first;
    mote_process_unlock();
}
