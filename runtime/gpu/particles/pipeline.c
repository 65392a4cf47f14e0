#include "runtime/gpu/particles/pipeline.h"

#include <stdio.h>
#include <string.h>

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared_kernels.h"

static const char *const shader_names[MOTE_KERNEL_COUNT] = {"simulate/birth",
                                                            "simulate/step",
                                                            "simulate/step",
                                                            "simulate/world_physics",
                                                            "simulate/children/child_birth",
                                                            "render/strips/record_trails",
                                                            "storage/migrate",
                                                            "storage/count_stateless",
                                                            "storage/sample",
                                                            "render/sprites/quads",
                                                            "render/strips/trails",
                                                            "render/sprites/sprite_prepass",
                                                            "render/strips/trail_prepass",
                                                            "render/strips/ribbon_points",
                                                            "render/strips/ribbon_links",
                                                            "render/sort/keys",
                                                            "render/splats/splat",
                                                            "render/splats/splat_wide",
                                                            "render/splats/splat_trails"};

static const char *shader_name(const MoteKit *kit, MoteKernel kernel) {
    static const char *const by_form[] = {"render/sprites/quads", "render/meshes", "render/strips/ribbons",
                                          "render/flares"};
    bool steps = kernel == MOTE_KERNEL_STEP || kernel == MOTE_KERNEL_SURROUNDED;
    if (steps && kit->has_triggers) return "simulate/children/trigger";
    return kernel == MOTE_KERNEL_QUADS ? by_form[kit->form] : shader_names[kernel];
}

uint32_t mote_kit_page_threads(const MoteGpu *gpu, const MoteKit *kit, MoteKernel kernel) {
    /* llvmpipe ends a thread's loops after 65,535 passes in all, which a page of particles would reach. */
    bool collides = kernel == MOTE_KERNEL_SURROUNDED && !mote_kit_hands_over(kit);
    if (kernel == MOTE_KERNEL_SURROUND || ((kit->has_loops || collides) && gpu->context.software)) return PAGE_SLOTS;
    return kernel == MOTE_KERNEL_TALLY ? 1 : mote_page_threads(gpu);
}

static MoteStatus compile(MoteGpu *gpu, MoteKit *kit, MoteKernel kernel, bool plain) {
    static const char wide_atomics[] = "#extension GL_NV_gpu_shader5 : require\n"
                                       "#extension GL_NV_shader_atomic_int64 : require\n";
    const char *surrounded = mote_kit_hands_over(kit) ? "#define HANDS_OVER\n" : "#define SURROUNDED\n";
    char *const shared_code[MOTE_CODE_COUNT] = {[MOTE_CODE_ROW] = "#include \"storage/minimal_instance.glsl\"\n",
                                                [MOTE_CODE_MOTION] = kit->code[MOTE_CODE_SURROUND]};
    char defines[256];
    (void)snprintf(defines, sizeof defines, "%s%s%s", kernel == MOTE_KERNEL_SURROUNDED ? surrounded : "",
                   kernel >= MOTE_KERNEL_SPLAT && gpu->context.packs_light ? wide_atomics : "",
                   plain ? "#define PLAIN_SURFACE\n" : "");
    MoteProgramRecipe recipe = {
        .name = shader_name(kit, kernel),
        .draws = kernel == MOTE_KERNEL_QUADS || kernel == MOTE_KERNEL_TRAILS,
        .defines = defines,
        .page_threads = mote_kit_page_threads(gpu, kit, kernel),
        .code = kernel == MOTE_KERNEL_SURROUND ? shared_code : kit->code,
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
    if (!kit->hides_heads) {
        MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_QUADS, plain));
        if (mote_kit_stages(kit, MOTE_KERNEL_QUADS)) MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_STAGE_SPRITES, plain));
    }
    if (kit->trail_points) {
        MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_TRAILS, plain));
        MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_STAGE_TRAILS, plain));
    }
    if (kit->splats_trails && splat_limit > 0) {
        MOTE_TRY(mote_gpu_need_splat_programs(gpu));
        MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_SPLAT_TRAILS, plain));
    }
    if (kit->form == MOTE_FORM_RIBBON) {
        MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_KNOTS, false));
        MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_LINKS, false));
    }
    if (kit->sorts) {
        MOTE_TRY(mote_gpu_need_sort_programs(gpu));
        MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_KEYS, plain));
    }
    if (!kit->splats || kit->hides_heads || splat_limit <= 0) return MOTE_OK;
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
    if (kit->stateless) {
        MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_TALLY, false));
    } else {
        MOTE_TRY(mote_gpu_need_upkeep_programs(gpu));
        MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_BIRTH, false));
        MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_STEP, false));
        MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_SURROUNDED, false));
    }
    if (mote_kit_hands_over(kit)) MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_SURROUND, false));
    if (kit->has_triggers) MOTE_TRY(mote_gpu_need_trigger_programs(gpu));
    if (kit->trail_points) MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_RECORD, false));
    if (kit->has_parents) MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_CHILDREN, false));
    if (*kit->code[MOTE_CODE_MIGRATION]) MOTE_TRY(compile(gpu, kit, MOTE_KERNEL_MIGRATE, false));
    MOTE_TRY(mote_kit_compile_drawing(gpu, kit, splat_limit, false));
    return gpu->draws_plain ? mote_kit_compile_drawing(gpu, kit, splat_limit, true) : MOTE_OK;
}

void mote_kit_share_programs(MoteKit *kit, const MoteKit *other) {
    for (int kernel = 0; kernel < MOTE_KERNEL_COUNT; kernel++) {
        kit->programs[kernel][0] = mote_program_share(other->programs[kernel][0]);
        kit->programs[kernel][1] = mote_program_share(other->programs[kernel][1]);
    }
}

void mote_kit_free(MoteGpu *gpu, MoteKit *kit) {
    for (int part = 0; part < MOTE_CODE_COUNT; part++) free(kit->code[part]);
    for (int kernel = 0; kernel < MOTE_KERNEL_COUNT; kernel++) {
        mote_program_release(gpu, kit->programs[kernel][0]);
        mote_program_release(gpu, kit->programs[kernel][1]);
    }
    mote_pending_free(gpu, &kit->pending);
    mote_texture_release(gpu, kit->texture);
    mote_texture_release(gpu, kit->trail_texture);
    mote_texture_release(gpu, kit->normal_map);
    mote_buffer_free(gpu, &kit->values);
    *kit = (MoteKit){0};
}

static void bind_values(const MoteKit *kit, MoteCode part, GLuint binding) {
    if (kit->ranges[part].bytes == 0) return;
    mote_bind_block(GL_UNIFORM_BUFFER, binding, kit->values.name, kit->ranges[part].offset, kit->ranges[part].bytes);
}

MoteStatus mote_kit_bind(MoteGpu *gpu, MoteKit *kit, MoteKernel kernel, bool plain, const MoteProgram **program) {
    MOTE_TRY(compile(gpu, kit, kernel, plain));
    if (kernel >= MOTE_KERNEL_QUADS) {
        bind_values(kit, MOTE_CODE_LOOK, UNIFORM_LOOK);
        bind_values(kit, MOTE_CODE_STYLE, UNIFORM_STYLE);
        bool is_trail = kernel == MOTE_KERNEL_TRAILS || kernel == MOTE_KERNEL_SPLAT_TRAILS;
        const MoteTexture *texture = is_trail ? kit->trail_texture : kit->texture;
        if (texture) mote_texture_bind(texture);
        if (kit->normal_map) mote_texture_bind(kit->normal_map);
    }
    if (kernel == MOTE_KERNEL_MIGRATE) {
        bind_values(kit, MOTE_CODE_MIGRATION, UNIFORM_MIGRATION);
    } else if (kernel < MOTE_KERNEL_QUADS || kit->stateless) {
        bind_values(kit, MOTE_CODE_BIRTH, UNIFORM_BIRTH);
        bind_values(kit, MOTE_CODE_INIT, UNIFORM_INIT);
        bind_values(kit, MOTE_CODE_MOTION, UNIFORM_MOTION);
        bind_values(kit, MOTE_CODE_UPDATE, UNIFORM_UPDATE);
        bind_values(kit, MOTE_CODE_TRIGGERS, UNIFORM_TRIGGERS);
    }
    *program = kit->programs[kernel][plain];
    return MOTE_OK;
}
