/* Gets a program's binary on a worker thread: from the disk cache, or else from a compiler process. */
#pragma once

#include "runtime/gpu/programs/program_binary.h"
#include "runtime/os/workers.h"

typedef struct MoteCompileTask {
    MoteTask task;
    MoteShaderSource source; /* with no text, which is the end of the key */
    MoteBytes key;
    char *cache_folder; /* its own copy, since it may outlive the world that started it */

    MoteBytes binary; /* empty if neither gave one */
    bool was_cached;
} MoteCompileTask;

/* Gives null where the work must be done on the calling thread. `mote_task_abandon` frees it. */
MoteCompileTask *mote_compile_task_start(const MoteGpu *gpu, const MoteShaderSource *source, bool can_wait);
