/* Chooses the back end that a context runs. */
#pragma once

#include "runtime/gpu/gl/context.h"

/* Their names in Lua, in mote.h and in MOTE_BACKEND, by MoteBackend. A null pointer ends them. */
extern const char *const mote_backend_names[];

/* Leaves MOTE_BACKEND_AUTO as it is unless the variable MOTE_BACKEND names a back end. */
MoteStatus mote_backend_apply_environment(MoteBackend *backend);

/* Replaces MOTE_BACKEND_AUTO with the first back end that the current context can run. It fails, and says what the
 * context lacks, if that is none or not the one asked for.*/
MoteStatus mote_backend_choose(const MoteFeatures *features, MoteBackend *backend);
