/* A world's programs, shared among all that ask for the same source. */
#pragma once

#include "runtime/gpu/gl/device.h"

/* The parts of an emitter's generated code. A shader takes them with `#include <name>`. */
typedef enum MoteCode {
    MOTE_CODE_ROW,
    MOTE_CODE_STORAGE,
    MOTE_CODE_BIRTH,
    MOTE_CODE_MOTION,
    MOTE_CODE_SPRITE,
    MOTE_CODE_APPEARANCE,
    MOTE_CODE_MIGRATION,
    MOTE_CODE_INIT,
    MOTE_CODE_UPDATE,
    MOTE_CODE_LOOK_FUNCTION,
    MOTE_CODE_SOURCE,
    MOTE_CODE_TRIGGERS,
    MOTE_CODE_SPLIT_STEP,
    MOTE_CODE_COUNT,
} MoteCode;

extern const char *const mote_code_names[MOTE_CODE_COUNT];

/* How many threads share a page. Fewer spread the cost of reading its header and row over more particles. */
uint32_t mote_page_threads(const MoteGpu *gpu);

typedef struct MoteProgramDescription {
    const char *name; /* shaders/NAME.comp, or with `draws`, NAME.vert and NAME.frag */
    bool draws;
    uint32_t page_threads; /* 0 for mote_page_threads */
    const char *defines;
    char *const *code; /* by MoteCode; null for a shader that includes none */
} MoteProgramDescription;

/* Keeps `*program` if it is already set. It waits for the driver, except under `mote_programs_defer`. */
MoteStatus mote_program_acquire(MoteGpu *gpu, MoteProgramDescription description, MoteProgram **program);
MoteProgram *mote_program_share(MoteProgram *program); /* which may be null */
void mote_program_release(MoteGpu *gpu, MoteProgram *program);

/* Binds the program, and sets its one uniform, `work`, whose meaning each shader states. */
void mote_program_use(const MoteProgram *program, uint32_t x, uint32_t y, uint32_t z);

/* Programs that were acquired without waiting. None may be used before `mote_pending_finish` has succeeded. */
struct MotePending {
    MOTE_ARRAY(MoteProgram *) programs;
};

/* Until this is called with null, `mote_program_acquire` only starts the driver, and lists the program in `pending`. */
void mote_programs_defer(MoteGpu *gpu, MotePending *pending);

/* Whether each is linked or has failed. It does not wait for a driver that compiles in the background. */
bool mote_pending_poll(MoteGpu *gpu, const MotePending *pending);

/* Waits, and gives the first failure. */
MoteStatus mote_pending_finish(MoteGpu *gpu, const MotePending *pending);
void mote_pending_free(MoteGpu *gpu, MotePending *pending);

void mote_programs_clear(MoteGpu *gpu);
