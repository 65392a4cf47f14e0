/* What EGL and GLX know: which context is current, and mote's own offscreen one. */
#pragma once

#include <stdbool.h>

/* Null if neither has one. */
void *mote_platform_current(void);

/* Null until it has been made. */
void *mote_platform_offscreen(void);

/* Makes it on first need. */
bool mote_platform_enter_offscreen(void);

/* Makes a context that the offscreen one has displaced current again. */
void mote_platform_leave_offscreen(void);

void *mote_platform_find_function(void *user, const char *name);
