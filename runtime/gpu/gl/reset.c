#include "runtime/gpu/gl/reset.h"

#include "runtime/gpu/gl/bind.h"

enum { MOST_LOSSES = 16 };

/* A host may make a new context where a lost one was, so a loss holds only for what was opened before it. */
static struct {
    const void *handle;
    uint64_t last_serial;
} losses[MOST_LOSSES];
static uint32_t loss_count;

bool mote_reset_is_reported(void) {
    return glGetGraphicsResetStatus && mote_gl_integer(GL_RESET_NOTIFICATION_STRATEGY) == GL_LOSE_CONTEXT_ON_RESET;
}

static bool is_lost(const MoteContext *context) {
    for (uint32_t i = 0; i < loss_count && i < MOST_LOSSES; i++) {
        if (losses[i].handle == context->handle && context->serial <= losses[i].last_serial) return true;
    }
    return false;
}

static void lose(const MoteContext *context) {
    if (is_lost(context)) return;
    losses[loss_count % MOST_LOSSES].handle = context->handle;
    losses[loss_count++ % MOST_LOSSES].last_serial = mote_context_last_serial();
}

MoteStatus mote_reset_status(const MoteContext *context) {
    if (!is_lost(context)) return MOTE_OK;
    return MOTE_FAIL(MOTE_GPU_RESET,
                     "the GPU was reset, and %s has lost all that it held: destroy each world and target, "
                     "and make them again%s",
                     context->renderer, context->features.is_hosts ? " in a new OpenGL context" : "");
}

bool mote_reset_check(void) {
    const MoteContext *context = mote_context_entered();
    if (context->reports_resets && glGetGraphicsResetStatus() != GL_NO_ERROR) lose(context);
    return !is_lost(context);
}

GLsync mote_fence_insert(void) {
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!fence) lose(mote_context_entered());
    return fence;
}

/* The wait is in parts, so that a fence which a reset has left behind cannot hold it for ever. */
bool mote_fence_passed(GLsync fence, bool wait) {
    static const GLuint64 nanoseconds_in_a_second = 1000000000;
    GLenum result = GL_TIMEOUT_EXPIRED;
    do {
        result = glClientWaitSync(fence, wait ? GL_SYNC_FLUSH_COMMANDS_BIT : 0, wait ? nanoseconds_in_a_second : 0);
    } while (wait && result == GL_TIMEOUT_EXPIRED && mote_reset_check());
    bool has_passed = result == GL_ALREADY_SIGNALED || result == GL_CONDITION_SATISFIED;
    if (!has_passed && result != GL_TIMEOUT_EXPIRED) lose(mote_context_entered());
    return has_passed;
}
