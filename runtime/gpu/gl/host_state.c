#include "runtime/gpu/gl/host_state.h"

#include <stddef.h>

/* There are under 400 pieces of state that can be noted. */
enum { MAX_SAVED_STATES = 400, MAX_PENDING_ERRORS = 16 };

static _Thread_local struct {
    bool has_begun;
    MoteFeatures features;
    uint32_t count;
    uint32_t keys[MAX_SAVED_STATES];
    MoteSavedState saved_states[MAX_SAVED_STATES];
} state_guard;

void mote_state_guard_begin(const MoteFeatures *features) {
    state_guard.has_begun = true;
    state_guard.features = *features;
}

void mote_state_guard_end(void) {
    for (; state_guard.count > 0; state_guard.count--) {
        const MoteSavedState *saved = &state_guard.saved_states[state_guard.count - 1];
        if (saved->restore) saved->restore(saved);
    }
    state_guard.has_begun = false;
    state_guard.features = (MoteFeatures){0};
}

const MoteFeatures *mote_state_guard_features(void) { return &state_guard.features; }

static uint32_t key_of(GLenum name, GLuint index) { return index << 16 | name; }

bool mote_state_guard_has_saved(GLenum name, GLuint index) {
    for (uint32_t i = 0; i < state_guard.count; i++) {
        if (state_guard.keys[i] == key_of(name, index)) return true;
    }
    return false;
}

MoteSavedState *mote_state_guard_save_anywhere(GLenum name, GLuint index, MoteRestore *restore) {
    if (!state_guard.has_begun || mote_state_guard_has_saved(name, index)) return NULL;
    state_guard.keys[state_guard.count] = key_of(name, index);
    state_guard.saved_states[state_guard.count] = (MoteSavedState){.restore = restore, .name = name, .index = index};
    return &state_guard.saved_states[state_guard.count++];
}

MoteSavedState *mote_state_guard_save(GLenum name, GLuint index, MoteRestore *restore) {
    return state_guard.features.is_hosts ? mote_state_guard_save_anywhere(name, index, restore) : NULL;
}

/* A flag can only be set by a wrong call, which has no other effect. */
static void raise_again(const MoteSavedState *saved) {
    if (saved->name == GL_INVALID_ENUM) glDepthFunc(GL_NONE);
    if (saved->name == GL_INVALID_VALUE) glLineWidth(-1);
    if (saved->name == GL_INVALID_OPERATION) glVertexAttribPointer(0, 1, GL_INT_2_10_10_10_REV, GL_FALSE, 0, NULL);
}

void mote_state_guard_set_errors_aside(void) {
    for (int i = 0; i < MAX_PENDING_ERRORS; i++) {
        GLenum error = glGetError();
        if (error == GL_NO_ERROR) return;
        mote_state_guard_save(error, 0, raise_again);
    }
}
