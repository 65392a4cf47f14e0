/* Assembles a program's text from the files in shaders/ and an emitter's generated code. */
#pragma once

#include "runtime/base/bytes.h"
#include "runtime/gpu/programs/programs.h"

enum { MOTE_MAX_STAGES = 2 };

typedef struct MoteStage {
    GLenum kind;
    const char *suffix;
    uint32_t start; /* in the text */
} MoteStage;

typedef struct MoteShaderSource {
    char name[64];
    MoteBytes text; /* each stage's, ended by a zero */
    MoteStage stages[MOTE_MAX_STAGES];
    uint32_t stage_count;
} MoteShaderSource;

/* The caller frees the text, whatever the result. */
MoteStatus mote_shader_assemble(const MoteGpu *gpu, MoteProgramDescription description, MoteShaderSource *source);

/* With MOTE_SHADER_DUMP set to a folder, writes each stage there as the driver gets it. */
void mote_shader_dump(const MoteShaderSource *source);
