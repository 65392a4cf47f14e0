/* OpenGL contexts as the window system knows them: which one is current, and mote's own. */
#pragma once

#include <stdbool.h>

/* Null if no context is current. */
void *mote_os_current_context(void);

/* The latest that `mote_os_make_offscreen` has made, or null. */
void *mote_os_offscreen_context(void);

/* Makes an offscreen context current on the first GPU that `is_wanted` accepts, which it asks with a context there
 * current. It asks for OpenGL 4.3, then 3.3, and with EGL then OpenGL ES 3.0. An earlier offscreen context can still be
 * entered, so that its objects can be freed. */
bool mote_os_make_offscreen(bool (*is_wanted)(void *user), void *user);

/* What a user can do when `mote_os_make_offscreen` has found no driver. */
const char *mote_os_driver_advice(void);

/* Makes an offscreen context current. */
bool mote_os_enter_offscreen(void *context);

/* If the offscreen context displaced another one, makes that one current again. */
void mote_os_leave_offscreen(void);

/* Calls `work` under a new context like the offscreen one, which is then destroyed. The offscreen
 * context must be current.
Returns false, without calling `work`, if the driver gives no second context. */
bool mote_os_with_new_context(void (*work)(void *user), void *user);

/* Keeps a context current on the first GPU that `is_wanted` accepts, which it asks with a context there current. */
bool mote_os_enter_chosen_gpu(bool (*is_wanted)(void *user), void *user);

/* Finds an OpenGL function by name. It is a MoteLoadFunction, and ignores `user`. */
void *mote_os_gl_function(void *user, const char *name);
