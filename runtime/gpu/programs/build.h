/* Takes one program from source, or from the disk cache, to linked. Only `mote_build_finish` waits for the driver. */
#pragma once

#include "runtime/gpu/programs/compile_task.h"

typedef enum MoteBuildState {
    MOTE_BUILD_WAITING, /* for its task, or with none, for its turn on the calling thread */
    MOTE_BUILD_LOADING, /* a binary */
    MOTE_BUILD_COMPILING,
    MOTE_BUILD_LINKED,
    MOTE_BUILD_FAILED,
} MoteBuildState;

typedef struct MoteBuild {
    MoteShaderSource source;
    MoteBuildState state;
    MoteCompileTask *task;
    char *cache_folder;    /* null if the disk cache is off */
    bool was_cached;       /* the binary that it is loading */
    bool awaits_first_use; /* see first_use.h */
    GLuint program;
    GLuint shaders[MOTE_MAX_STAGES]; /* kept for their logs until it is linked */
    GLint work, row_layout;          /* the uniforms' locations, once it is linked */

    /* Only the fragment back end's programs have these. */
    GLint storage_ranges, pass_words;
    uint32_t storage_mask; /* a bit for each binding that it reads */
} MoteBuild;

/* Takes over the source's text. `can_wait` is as in a MoteTask. */
MoteBuild mote_build_start(MoteGpu *gpu, MoteShaderSource source, bool can_wait);
void mote_build_free(MoteBuild *build);

/* Gives the source to the driver. It asks for no status, since that would wait. */
void mote_build_compile(MoteBuild *build);

/* Hands it to the driver, unless a worker thread has it. */
void mote_build_submit(MoteBuild *build);

/* Moves it on as far as it can go without waiting for another thread, while the frame has time for loading. It tells
 * whether that is the end. */
bool mote_build_poll(MoteGpu *gpu, MoteBuild *build);

/* One that has failed gives its reason each time. */
MoteStatus mote_build_finish(MoteGpu *gpu, MoteBuild *build);
