/* Notices that a driver has reset the GPU, which empties all that a context holds. */
#pragma once

#include <glad/gl.h>

#include "runtime/gpu/gl/context.h"

/* Whether the current context was made to report resets. Any other shows one only by a fence that fails. */
bool mote_reset_is_reported(void);

/* Fails if the context has been lost since it was opened. It makes no GL call. */
MoteStatus mote_reset_status(const MoteContext *context);

/* Whether the entered context is still sound. Call it after reading from the GPU, and before trusting what was read. */
bool mote_reset_check(void);

/* Takes a new fence. One that the driver has refused loses the entered context. */
GLsync mote_fence_insert(void);

/* Whether the GPU has passed a fence. False too if the wait fails, which loses the entered context. */
bool mote_fence_passed(GLsync fence, bool wait);
