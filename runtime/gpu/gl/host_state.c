#include "runtime/gpu/gl/host_state.h"

#include <stddef.h>

/* There are under 200 pieces of state that can be noted. */
enum { MAX_NOTES = 256, MAX_PENDING_ERRORS = 16 };

static _Thread_local struct {
    bool has_begun;
    MoteFeatures features;
    uint32_t count;
    uint32_t keys[MAX_NOTES];
    MoteNote notes[MAX_NOTES];
} loan;

bool mote_loan_begin(const MoteFeatures *features) {
    bool is_new = !loan.has_begun;
    loan.has_begun = true;
    loan.features = *features;
    return is_new;
}

void mote_loan_end(void) {
    for (; loan.count > 0; loan.count--) {
        const MoteNote *note = &loan.notes[loan.count - 1];
        if (note->restore) note->restore(note);
    }
    loan.has_begun = false;
    loan.features = (MoteFeatures){0};
}

const MoteFeatures *mote_loan_features(void) { return &loan.features; }

MoteNote *mote_loan_note_anywhere(GLenum name, GLuint index, MoteRestore *restore) {
    uint32_t key = index << 16 | name;
    if (!loan.has_begun) return NULL;
    for (uint32_t i = 0; i < loan.count; i++) {
        if (loan.keys[i] == key) return NULL;
    }
    loan.keys[loan.count] = key;
    loan.notes[loan.count] = (MoteNote){.restore = restore, .name = name, .index = index};
    return &loan.notes[loan.count++];
}

MoteNote *mote_loan_note(GLenum name, GLuint index, MoteRestore *restore) {
    return loan.features.is_hosts ? mote_loan_note_anywhere(name, index, restore) : NULL;
}

/* A flag can only be set by a wrong call, which has no other effect. */
static void raise_again(const MoteNote *note) {
    if (note->name == GL_INVALID_ENUM) glDepthFunc(GL_NONE);
    if (note->name == GL_INVALID_VALUE) glLineWidth(-1);
    if (note->name == GL_INVALID_OPERATION) glBindVertexArray(UINT32_MAX);
}

void mote_loan_set_errors_aside(void) {
    for (int i = 0; i < MAX_PENDING_ERRORS; i++) {
        GLenum error = glGetError();
        if (error == GL_NO_ERROR) return;
        mote_loan_note(error, 0, raise_again);
    }
}
