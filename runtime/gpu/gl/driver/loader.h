/* Fills in glad's function pointers, which all contexts share.
 *
 * On the fragment back end every function later than OpenGL 3.3 or OpenGL ES 3.0 is null, whatever the driver offers,
 * so a call that an old driver would lack cannot go unnoticed. loader.c lists the few exceptions. */
#pragma once

#include "runtime/gpu/gl/context.h"

/* Loads all that the current context has, and describes it. It gives false if that has no functions. */
bool mote_loader_load(MoteLoader loader, MoteFunctions *functions, MoteFeatures *features);

/* Leaves only the functions that a back end may call. They are loaded again, from the current context, if they differ
 * from those last loaded. */
void mote_loader_select(MoteFunctions functions, MoteBackend backend);

/* Whether a context is current whose functions this loader finds. */
bool mote_loader_reaches_a_context(MoteLoader loader);

/* One that glad does not load. */
typedef void MoteFunction(void);
MoteFunction *mote_loader_function(const char *name);
