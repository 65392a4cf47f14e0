#include "runtime/gpu/gl/driver/indexed_state.h"

#include <string.h>

#include "runtime/base/array.h"

/* The index of a call that has none. Such a call reads index 0, and sets all. */
enum { ALL = 0xffff };

/* The most of each that drivers give. */
enum { DRAW_BUFFERS = 8, VIEWPORTS = 32 };

static void set_switch(const MoteSavedState *state) {
    if (state->index == ALL) {
        (state->integers[0] ? glEnable : glDisable)(state->name);
    } else {
        (state->integers[0] ? glEnablei : glDisablei)(state->name, state->index);
    }
}

static void set_factors(const MoteSavedState *state) {
    const GLenum *factors = (const GLenum *)state->integers;
    if (state->index == ALL) {
        glBlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    } else {
        glBlendFuncSeparatei(state->index, factors[0], factors[1], factors[2], factors[3]);
    }
}

/* An advanced equation is one for colour and alpha alike, and cannot be set apart. */
static void set_equations(const MoteSavedState *state) {
    GLenum color = (GLenum)state->integers[0];
    GLenum alpha = (GLenum)state->integers[1];
    if (state->index == ALL && color == alpha) {
        glBlendEquation(color);
    } else if (state->index == ALL) {
        glBlendEquationSeparate(color, alpha);
    } else if (color == alpha) {
        glBlendEquationi(state->index, color);
    } else {
        glBlendEquationSeparatei(state->index, color, alpha);
    }
}

static void set_mask(const MoteSavedState *state) {
    const GLint *writes = state->integers;
    if (state->index == ALL) {
        glColorMask(writes[0] != 0, writes[1] != 0, writes[2] != 0, writes[3] != 0);
    } else {
        glColorMaski(state->index, writes[0] != 0, writes[1] != 0, writes[2] != 0, writes[3] != 0);
    }
}

static void set_box(const MoteSavedState *state) {
    if (state->index == ALL) {
        glScissor(state->integers[0], state->integers[1], state->integers[2], state->integers[3]);
    } else {
        glScissorIndexedv(state->index, state->integers);
    }
}

/* Each name gives one value, unless it is the only one. */
static const struct {
    GLenum names[4];
    MoteRestore *set;
} STATES[] = {
    [MOTE_BLENDS] = {{GL_BLEND}, set_switch},
    [MOTE_BLEND_FACTORS] = {{GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA}, set_factors},
    [MOTE_BLEND_EQUATIONS] = {{GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA}, set_equations},
    [MOTE_COLOR_MASK] = {{GL_COLOR_WRITEMASK}, set_mask},
    [MOTE_SCISSORS] = {{GL_SCISSOR_TEST}, set_switch},
    [MOTE_SCISSOR_BOX] = {{GL_SCISSOR_BOX}, set_box},
};

static GLuint own_index(void) { return mote_context_entered()->backend == MOTE_BACKEND_COMPUTE ? 0 : ALL; }

static int index_count(MoteIndexedState state) {
    const MoteFeatures *features = mote_state_guard_features();
    if (state == MOTE_SCISSORS || state == MOTE_SCISSOR_BOX) return MOTE_MIN(features->viewports, (int)VIEWPORTS);
    bool has_indices = state == MOTE_BLENDS || state == MOTE_COLOR_MASK ? !features->is_es : glBlendEquationi != NULL;
    return has_indices ? DRAW_BUFFERS : 0;
}

static MoteSavedState read_state(MoteIndexedState state, GLuint index) {
    const GLenum *names = STATES[state].names;
    MoteSavedState read = {.restore = STATES[state].set, .name = names[0], .index = index};
    if (read.restore == set_switch) {
        read.integers[0] = index == ALL ? glIsEnabled(read.name) : glIsEnabledi(read.name, index);
        return read;
    }
    for (int i = 0; i < 4 && names[i]; i++) {
        if (index == ALL) {
            glGetIntegerv(names[i], &read.integers[i]);
        } else {
            glGetIntegeri_v(names[i], index, &read.integers[i]);
        }
    }
    return read;
}

static void keep(MoteSavedState state) { *mote_state_guard_save(state.name, state.index, state.restore) = state; }

/* The indices that differ from the first are saved before it, so that they are restored after it. */
void mote_indexed_state_save(MoteIndexedState state) {
    if (!mote_state_guard_features()->is_hosts || mote_state_guard_has_saved(STATES[state].names[0], own_index()))
        return;
    MoteSavedState first = read_state(state, own_index());
    for (int i = 1; first.index == ALL && i < index_count(state); i++) {
        MoteSavedState other = read_state(state, (GLuint)i);
        if (memcmp(other.integers, first.integers, sizeof first.integers) != 0) keep(other);
    }
    keep(first);
}

void mote_indexed_state_set(MoteIndexedState state, const GLint values[4]) {
    MoteSavedState wanted = {.name = STATES[state].names[0], .index = own_index()};
    memcpy(wanted.integers, values, 4 * sizeof *values);
    STATES[state].set(&wanted);
}
