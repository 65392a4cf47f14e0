#include "runtime/gpu/kit.h"

#include <string.h>

#include "runtime/gpu/buffer.h"

static const char *const shader_names[MOTE_KERNEL_COUNT] = {"birth", "step", "migrate", "quads", "splat", "splat_wide"};

static MoteStatus compile(MoteGpu *gpu, MoteKit *kit, MoteKernel kernel, bool plain) {
    MoteProgramRecipe recipe = {
        .name = shader_names[kernel],
        .draws = kernel == MOTE_KERNEL_QUADS,
        .defines = plain ? "#define PLAIN_SURFACE" : NULL,
        .code = kit->code,
    };
    return mote_program_acquire(gpu, recipe, &kit->programs[kernel][plain]);
}

static MoteStatus upload_values(MoteGpu *gpu, MoteKit *kit, const MoteKitPart *parts) {
    size_t total = 0;
    for (int part = 0; part < MOTE_CODE_COUNT; part++) {
        if (parts[part].value_bytes > MOTE_MAX_VALUES * sizeof(float)) {
            return MOTE_FAIL(MOTE_BAD_ARGUMENT, "has more than %d numbers in its %s", MOTE_MAX_VALUES,
                             mote_code_names[part]);
        }
        kit->ranges[part].offset = total;
        kit->ranges[part].bytes = mote_aligned_bytes(parts[part].value_bytes);
        total += kit->ranges[part].bytes;
    }
    MOTE_TRY(mote_buffer_allocate(gpu, &kit->values, total, GL_STATIC_DRAW));
    for (int part = 0; part < MOTE_CODE_COUNT; part++) {
        mote_buffer_write(&kit->values, kit->ranges[part].offset, parts[part].values, parts[part].value_bytes);
    }
    return MOTE_OK;
}

MoteStatus mote_kit_compile_drawing(MoteGpu *gpu, MoteKit *kit, float splat_limit, bool plain) {
    MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_QUADS, plain));
    if (kit->blend != MOTE_BLEND_ADD || splat_limit <= 0) return MOTE_OK;
    MOTE_TRY(mote_gpu_need_splat_programs(gpu));
    if (splat_limit > NARROW_PIXELS) MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_WIDE, plain));
    return compile(gpu, kit, MOTE_KERNEL_SPLAT, plain);
}

MoteStatus mote_kit_build(MoteGpu *gpu, MoteKit *kit, const MoteKitPart parts[MOTE_CODE_COUNT], float splat_limit) {
    for (int part = 0; part < MOTE_CODE_COUNT; part++) {
        kit->code[part] = strdup(parts[part].code);
        if (!kit->code[part]) return MOTE_FAIL_MEMORY();
    }
    MOTE_TRY(upload_values(gpu, kit, parts));
    MOTE_TRY(mote_gpu_need_upkeep_programs(gpu));
    MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_BIRTH, false));
    MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_STEP, false));
    if (*kit->code[MOTE_CODE_MIGRATION]) MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_MIGRATE, false));
    MOTE_TRY(mote_kit_compile_drawing(gpu, kit, splat_limit, false));
    return gpu->draws_plain ? mote_kit_compile_drawing(gpu, kit, splat_limit, true) : MOTE_OK;
}

void mote_kit_free(MoteGpu *gpu, MoteKit *kit) {
    for (int part = 0; part < MOTE_CODE_COUNT; part++) free(kit->code[part]);
    for (int kernel = 0; kernel < MOTE_KERNEL_COUNT; kernel++) {
        mote_program_release(gpu, kit->programs[kernel][0]);
        mote_program_release(gpu, kit->programs[kernel][1]);
    }
    mote_texture_release(gpu, kit->texture);
    mote_buffer_free(gpu, &kit->values);
    *kit = (MoteKit){0};
}

static void bind_values(const MoteKit *kit, MoteCode part, GLuint binding) {
    if (kit->ranges[part].bytes == 0) return;
    glBindBufferRange(GL_UNIFORM_BUFFER, binding, kit->values.name, (GLintptr)kit->ranges[part].offset,
                      (GLsizeiptr)kit->ranges[part].bytes);
}

MoteStatus mote_kit_bind(MoteGpu *gpu, MoteKit *kit, MoteKernel kernel, bool plain, const MoteProgram **program) {
    MOTE_TRY(compile(gpu, kit, kernel, plain));
    if (kernel >= MOTE_KERNEL_QUADS) {
        bind_values(kit, MOTE_CODE_LOOK, UNIFORM_LOOK);
        if (kit->texture) mote_texture_bind(kit->texture);
    } else {
        bind_values(kit, MOTE_CODE_BIRTH, UNIFORM_BIRTH);
        bind_values(kit, MOTE_CODE_MOTION, UNIFORM_MOTION);
    }
    *program = kit->programs[kernel][plain];
    return MOTE_OK;
}
