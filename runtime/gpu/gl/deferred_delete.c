#include "runtime/gpu/gl/deferred_delete.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "runtime/os/process.h"

typedef struct Label {
    char text[32];
} Label;

static MoteGarbage *_Atomic discarded;

static Label label_of(const MoteGarbage *garbage) {
    Label label;
    (void)snprintf(label.text, sizeof label.text, "mote %p", garbage->object);
    return label;
}

void mote_garbage_mark(const MoteGarbage *garbage) {
    glObjectLabel(garbage->witness_kind, garbage->witness, -1, label_of(garbage).text);
}

static bool has_witness(const MoteGarbage *garbage) {
    if (!(garbage->witness_kind == GL_BUFFER ? glIsBuffer : glIsTexture)(garbage->witness)) return false;
    Label found = {""};
    glGetObjectLabel(garbage->witness_kind, garbage->witness, sizeof found.text, NULL, found.text);
    return strcmp(found.text, label_of(garbage).text) == 0;
}

void mote_context_discard(MoteGarbage *garbage) {
    mote_process_lock();
    garbage->next = discarded;
    discarded = garbage;
    mote_process_unlock();
}

void mote_garbage_destroy_under(const void *context) {
    if (!discarded) return;
    mote_process_lock();
    MoteGarbage *first = discarded;
    for (MoteGarbage **link = &first; *link;) {
        MoteGarbage *garbage = *link;
        if (garbage->context == context && !has_witness(garbage)) garbage->context = NULL;
        if (garbage->context != context) {
            link = &garbage->next;
            continue;
        }
        *link = garbage->next;
        garbage->destroy(garbage->object);
    }
    discarded = first;
    mote_process_unlock();
}
