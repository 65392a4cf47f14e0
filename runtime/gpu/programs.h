/* Assembles shaders from the files in shaders/ and an emitter's generated code, and caches programs by source. */
#pragma once

#include "runtime/gpu/gpu.h"

/* The parts of an emitter's generated code. A shader takes them with `#include <name>`. */
typedef enum MoteCode {
    MOTE_CODE_ROW,
    MOTE_CODE_STORAGE,
    MOTE_CODE_BIRTH,
    MOTE_CODE_MOTION,
    MOTE_CODE_SPRITE,
    MOTE_CODE_LOOK,
    MOTE_CODE_MIGRATION,
    MOTE_CODE_COUNT,
} MoteCode;

extern const char *const mote_code_names[MOTE_CODE_COUNT];

/* How many threads share a page. Fewer spread the cost of reading its header and row over more particles. */
uint32_t mote_page_threads(const MoteGpu *gpu);

typedef struct MoteProgramRecipe {
    const char *name; /* shaders/NAME.comp, or with `draws`, NAME.vert and NAME.frag */
    bool draws;
    const char *defines;
    char *const *code; /* by MoteCode; null for a shader that includes none */
} MoteProgramRecipe;

/* Does nothing if `*program` is already set. */
MoteStatus mote_program_acquire(MoteGpu *gpu, MoteProgramRecipe recipe, MoteProgram **program);
void mote_program_release(MoteGpu *gpu, MoteProgram *program);

/* Binds the program, and sets its one uniform, `work`, whose meaning each shader states. */
void mote_program_use(const MoteProgram *program, uint32_t x, uint32_t y, uint32_t z);

void mote_programs_clear(MoteGpu *gpu);
