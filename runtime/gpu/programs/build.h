/* Takes one program from source, or from the disk cache, to linked. Only `mote_build_finish` waits for the driver. */
#pragma once

#include "runtime/gpu/programs/shader_source.h"

typedef enum MoteBuildState {
    MOTE_BUILD_LOADING, /* a binary */
    MOTE_BUILD_COMPILING,
    MOTE_BUILD_LINKED,
    MOTE_BUILD_FAILED,
} MoteBuildState;

typedef struct MoteBuild {
    MoteShaderSource source;
    MoteBuildState state;
    GLuint program;
    GLuint shaders[MOTE_MAX_STAGES]; /* kept for their logs until it is linked */
    GLint work;                      /* the uniform's location, once it is linked */
} MoteBuild;

/* Takes over the source's text. */
MoteBuild mote_build_start(MoteGpu *gpu, MoteShaderSource source);
void mote_build_free(MoteGpu *gpu, MoteBuild *build);

/* Whether the driver is at work on it in the background. */
bool mote_build_is_busy(const MoteGpu *gpu, const MoteBuild *build);

/* Moves it on as far as the driver has got, and tells whether that is the end. A driver that cannot work in the
 * background does all of it now. */
bool mote_build_poll(MoteGpu *gpu, MoteBuild *build);

/* One that has failed gives its reason each time. */
MoteStatus mote_build_finish(MoteGpu *gpu, MoteBuild *build);
