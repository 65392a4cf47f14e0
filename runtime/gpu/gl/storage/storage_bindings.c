#include "runtime/gpu/gl/storage/storage_bindings.h"

typedef struct Bindings {
    MoteStorageBinding wanted[STORAGE_BINDINGS];
    GLuint on_units[STORAGE_BINDINGS];
    uint32_t known_units; /* a bit for each of those that has been set */
} Bindings;

static _Thread_local Bindings bindings;

static void forget(const MoteSavedState *saved) {
    (void)saved;
    bindings = (Bindings){0};
}

/* The state guard empties them when the call ends. */
static Bindings *of_this_call(void) {
    mote_state_guard_save_anywhere(GL_RGBA32UI, 0, forget);
    return &bindings;
}

void mote_storage_bind(GLuint binding, const MoteBuffer *buffer, size_t offset, size_t bytes) {
    of_this_call()->wanted[binding] =
        (MoteStorageBinding){*buffer, (uint32_t)(offset / sizeof(vec4)), (uint32_t)(bytes / sizeof(vec4))};
}

const MoteStorageBinding *mote_storage_binding(GLuint binding) { return &bindings.wanted[binding]; }

void mote_storage_unbind(GLuint texture) {
    for (uint32_t i = 0; i < STORAGE_BINDINGS; i++) {
        if (bindings.wanted[i].buffer.name == texture) bindings.wanted[i] = (MoteStorageBinding){0};
        if (bindings.on_units[i] == texture) bindings.on_units[i] = 0;
    }
}

void mote_storage_apply(const MoteGpu *gpu, uint32_t mask, GLint ranges, GLuint target) {
    Bindings *now = of_this_call();
    GLuint numbers[STORAGE_BINDINGS][2];
    for (uint32_t i = 0; i < STORAGE_BINDINGS; i++) {
        const MoteStorageBinding *wanted = &now->wanted[i];
        GLuint texture = wanted->buffer.name && wanted->buffer.name != target ? wanted->buffer.name : gpu->blank.name;
        numbers[i][0] = wanted->first;
        numbers[i][1] = wanted->count;
        if (!(mask >> i & 1) || (now->known_units >> i & 1 && now->on_units[i] == texture)) continue;
        mote_bind_texture(UNIT_STORAGE + i, GL_TEXTURE_2D, texture);
        now->on_units[i] = texture;
        now->known_units |= 1U << i;
    }
    if (ranges >= 0) glUniform2uiv(ranges, STORAGE_BINDINGS, numbers[0]);
}
