/* All that the GPU needs of one emitter definition: programs, numbers and a texture. A reload swaps in a new kit. */
#pragma once

#include "runtime/gpu/programs.h"
#include "runtime/gpu/textures.h"

typedef enum MoteBlend { MOTE_BLEND_ALPHA, MOTE_BLEND_ADD, MOTE_BLEND_PREMULTIPLIED, MOTE_BLEND_CUTOUT } MoteBlend;

typedef enum MoteKernel {
    MOTE_KERNEL_BIRTH,
    MOTE_KERNEL_STEP,
    MOTE_KERNEL_MIGRATE,
    MOTE_KERNEL_QUADS, /* this and the rest draw */
    MOTE_KERNEL_SPLAT,
    MOTE_KERNEL_WIDE,
    MOTE_KERNEL_COUNT,
} MoteKernel;

/* The most numbers that one part of the code may read: GL guarantees a uniform block of 16 KiB. */
enum { MOTE_MAX_VALUES = 4096 };

typedef struct MoteKit {
    char *code[MOTE_CODE_COUNT];
    struct {
        size_t offset, bytes;
    } ranges[MOTE_CODE_COUNT];
    MoteBuffer values;
    MoteProgram *programs[MOTE_KERNEL_COUNT][2]; /* for linear surfaces, and for plain ones */
    MoteTexture *texture;
    MoteBlend blend;
    uint32_t columns; /* words that a particle stores beyond the base */
    uint32_t row_bytes;
    float widest; /* a bound on sprites, in pixels at scale 1; infinite where the camera decides */
} MoteKit;

/* One part of the generated code, and the numbers that it reads. */
typedef struct MoteKitPart {
    const char *code;
    const void *values; /* floats */
    size_t value_bytes;
} MoteKitPart;

/* Copies the parts, and compiles what updates and draws will use. The caller sets the kit's
 * other fields first, and frees it whatever the result. */
MoteStatus mote_kit_build(MoteGpu *gpu, MoteKit *kit, const MoteKitPart parts[MOTE_CODE_COUNT], float splat_limit);
MoteStatus mote_kit_compile_drawing(MoteGpu *gpu, MoteKit *kit, float splat_limit, bool plain);
void mote_kit_free(MoteGpu *gpu, MoteKit *kit);

/* Binds a kernel's numbers and gives its program, which is compiled if this is its first use. */
MoteStatus mote_kit_bind(MoteGpu *gpu, MoteKit *kit, MoteKernel kernel, bool plain, const MoteProgram **program);
