/* The programs of one OpenGL context, which all of its worlds share. */
#pragma once

#include "runtime/gpu/programs/build.h"

struct MoteProgram {
    MoteBuild build;
    uint32_t users;
    MoteProgram *next;
};

/* Gives a reference to the program with this source, and starts to build it if there is none. It frees the text. */
MoteStatus mote_program_cache_find(MoteGpu *gpu, MoteShaderSource source, bool can_wait, MoteProgram **program);
