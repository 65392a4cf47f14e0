/* Programs, which are shared among all in one context that ask for the same source. */
#pragma once

#include "runtime/gpu/gl/device.h"

/* The parts of an emitter's generated code. A shader takes one with `#include <name>`, which gives the file of that
 * name in shaders/table/shared if the emitter has no such part. */
typedef enum MoteCode {
    MOTE_CODE_ATTRIBUTES,
    MOTE_CODE_INIT,
    MOTE_CODE_UPDATE,
    MOTE_CODE_LOOK_FUNCTION,
    MOTE_CODE_PIXEL_INPUTS,
    MOTE_CODE_PIXEL_FUNCTION,
    MOTE_CODE_HEADER, /* a specialised emitter has this and the rest */
    MOTE_CODE_BIRTH,
    MOTE_CODE_MOTION,
    MOTE_CODE_APPEARANCE,
    MOTE_CODE_COUNT,
} MoteCode;

extern const char *const mote_code_names[MOTE_CODE_COUNT];

typedef struct MoteProgramDescription {
    const char *name;     /* shaders/NAME.comp, or NAME.vert if there is a fragment shader */
    const char *fragment; /* shaders/FRAGMENT.frag, or null */
    const char *defines;
    char *const *code; /* by MoteCode, or null */
} MoteProgramDescription;

/* Keeps `*program` if it is already set. It waits for the driver, except under `mote_programs_defer`. */
MoteStatus mote_program_acquire(MoteGpu *gpu, MoteProgramDescription description, MoteProgram **program);

/* The same for a program that nothing needs yet. Where a worker thread can compile it, nothing waits for it until it is
 * acquired. */
MoteStatus mote_program_foresee(MoteGpu *gpu, MoteProgramDescription description, MoteProgram **program);

bool mote_program_is_ready(const MoteProgram *program); /* which may be null */
void mote_program_release(MoteGpu *gpu, MoteProgram *program);

/* A program's uniforms. Each shader states what the three numbers of `work` mean to it. The other two are `row_layout`,
 * in shaders/storage/pages.glsl. */
typedef struct MoteWork {
    uint32_t x, y, z;
    uint32_t first_row, row_vectors;
} MoteWork;

void mote_program_use(const MoteProgram *program, MoteWork work);

/* After that, on the fragment back end: gives it the storage that is bound, but for the texture that it will draw into.
 */
void mote_program_take_storage(const MoteGpu *gpu, const MoteProgram *program, GLuint target);

/* Sets the first vec4s of `pass_words`, in shaders/backends/fragment/prelude.glsl, for the program in use. */
void mote_program_set_pass(const MoteProgram *program, const uint32_t *words, int vectors);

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

/* Call it once every program has been released. The last world of a context deletes them all. */
void mote_programs_close(MoteGpu *gpu);
