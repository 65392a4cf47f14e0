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

static const char *shader_name(const MotePipeline *pipeline, MoteKernel kernel) {
    static const char *const by_renderer[] = {"render/sprites/quads", "render/meshes", "render/strips/ribbons",
                                              "render/flares"};
    bool steps = kernel == MOTE_KERNEL_STEP || kernel == MOTE_KERNEL_STEP_WITH_WORLD_PHYSICS;
    if (steps && pipeline->has_triggers) return "simulate/children/trigger";
    return kernel == MOTE_KERNEL_QUADS ? by_renderer[pipeline->renderer] : shader_names[kernel];
}

uint32_t mote_pipeline_page_threads(const MoteGpu *gpu, const MotePipeline *pipeline, MoteKernel kernel) {
    /* llvmpipe ends a thread's loops after 65,535 passes in all, which a page of particles would reach. */
    bool collides = kernel == MOTE_KERNEL_STEP_WITH_WORLD_PHYSICS && !mote_pipeline_splits_step(pipeline);
    if (kernel == MOTE_KERNEL_SPLIT_STEP || ((pipeline->has_loops || collides) && gpu->context.software))
        return PAGE_SLOTS;
    return kernel == MOTE_KERNEL_COUNT_STATELESS ? 1 : mote_page_threads(gpu);
}

static MoteStatus compile(MoteGpu *gpu, MotePipeline *pipeline, MoteKernel kernel, bool gamma_space) {
    static const char wide_atomics[] = "#extension GL_NV_gpu_shader5 : require\n"
                                       "#extension GL_NV_shader_atomic_int64 : require\n";
    const char *has_world_physics =
        mote_pipeline_splits_step(pipeline) ? "#define SPLITS_STEP\n" : "#define WITH_WORLD_PHYSICS\n";
    char *const shared_code[MOTE_CODE_COUNT] = {[MOTE_CODE_ROW] = "#include \"storage/minimal_instance.glsl\"\n",
                                                [MOTE_CODE_MOTION] = pipeline->code[MOTE_CODE_SPLIT_STEP]};
    char defines[256];
    (void)snprintf(defines, sizeof defines, "%s%s%s",
                   kernel == MOTE_KERNEL_STEP_WITH_WORLD_PHYSICS ? has_world_physics : "",
                   kernel >= MOTE_KERNEL_SPLAT && gpu->context.packs_accumulators ? wide_atomics : "",
                   gamma_space ? "#define GAMMA_SPACE_TARGET\n" : "");
    MoteProgramDescription description = {
        .name = shader_name(pipeline, kernel),
        .draws = kernel == MOTE_KERNEL_QUADS || kernel == MOTE_KERNEL_TRAILS,
        .defines = defines,
        .page_threads = mote_pipeline_page_threads(gpu, pipeline, kernel),
        .code = kernel == MOTE_KERNEL_SPLIT_STEP ? shared_code : pipeline->code,
    };
    return mote_program_acquire(gpu, description, &pipeline->programs[kernel][gamma_space]);
}

static MoteStatus upload_values(MoteGpu *gpu, MotePipeline *pipeline, const MotePipelinePart *parts) {
    size_t total = 0;
    for (int part = 0; part < MOTE_CODE_COUNT; part++) {
        if (parts[part].value_bytes > MOTE_MAX_VALUES * sizeof(float)) {
            return MOTE_FAIL(MOTE_BAD_ARGUMENT, "has more than %d numbers in its %s", MOTE_MAX_VALUES,
                             mote_code_names[part]);
        }
        pipeline->ranges[part].offset = total;
        pipeline->ranges[part].bytes = mote_aligned_bytes(parts[part].value_bytes);
        total += pipeline->ranges[part].bytes;
    }
    MOTE_TRY(mote_buffer_allocate(gpu, &pipeline->values, total, GL_STATIC_DRAW));
    for (int part = 0; part < MOTE_CODE_COUNT; part++) {
        mote_buffer_write(&pipeline->values, pipeline->ranges[part].offset, parts[part].values,
                          parts[part].value_bytes);
    }
    return MOTE_OK;
}

MoteStatus mote_pipeline_compile_drawing(MoteGpu *gpu, MotePipeline *pipeline, float splat_limit, bool gamma_space) {
    if (!pipeline->hides_heads) {
        MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_QUADS, gamma_space));
        if (mote_pipeline_has_prepass(pipeline, MOTE_KERNEL_QUADS))
            MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_SPRITE_PREPASS, gamma_space));
    }
    if (pipeline->trail_points) {
        MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_TRAILS, gamma_space));
        MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_TRAIL_PREPASS, gamma_space));
    }
    if (pipeline->splats_trails && splat_limit > 0) {
        MOTE_TRY(mote_gpu_need_splat_programs(gpu));
        MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_SPLAT_TRAILS, gamma_space));
    }
    if (pipeline->renderer == MOTE_RENDERER_RIBBON) {
        MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_CONTROL_POINTS, false));
        MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_LINKS, false));
    }
    if (pipeline->sorts) {
        MOTE_TRY(mote_gpu_need_sort_programs(gpu));
        MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_KEYS, gamma_space));
    }
    if (!pipeline->splats || pipeline->hides_heads || splat_limit <= 0) return MOTE_OK;
    MOTE_TRY(mote_gpu_need_splat_programs(gpu));
    if (splat_limit > NARROW_PIXELS) MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_WIDE, gamma_space));
    return compile(gpu, pipeline, MOTE_KERNEL_SPLAT, gamma_space);
}

MoteStatus mote_pipeline_build(MoteGpu *gpu, MotePipeline *pipeline, const MotePipelinePart parts[MOTE_CODE_COUNT],
                               float splat_limit) {
    for (int part = 0; part < MOTE_CODE_COUNT; part++) {
        pipeline->code[part] = strdup(parts[part].code);
        if (!pipeline->code[part]) return MOTE_FAIL_MEMORY();
    }
    MOTE_TRY(upload_values(gpu, pipeline, parts));
    if (pipeline->stateless) {
        MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_COUNT_STATELESS, false));
    } else {
        MOTE_TRY(mote_gpu_need_upkeep_programs(gpu));
        MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_BIRTH, false));
        MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_STEP, false));
        MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_STEP_WITH_WORLD_PHYSICS, false));
    }
    if (mote_pipeline_splits_step(pipeline)) MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_SPLIT_STEP, false));
    if (pipeline->has_triggers) MOTE_TRY(mote_gpu_need_trigger_programs(gpu));
    if (pipeline->trail_points) MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_RECORD_TRAILS, false));
    if (pipeline->has_parents) MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_CHILDREN, false));
    if (*pipeline->code[MOTE_CODE_MIGRATION]) MOTE_TRY(compile(gpu, pipeline, MOTE_KERNEL_MIGRATE, false));
    MOTE_TRY(mote_pipeline_compile_drawing(gpu, pipeline, splat_limit, false));
    return gpu->draws_gamma_space ? mote_pipeline_compile_drawing(gpu, pipeline, splat_limit, true) : MOTE_OK;
}

void mote_pipeline_share_programs(MotePipeline *pipeline, const MotePipeline *other) {
    for (int kernel = 0; kernel < MOTE_KERNEL_COUNT; kernel++) {
        pipeline->programs[kernel][0] = mote_program_share(other->programs[kernel][0]);
        pipeline->programs[kernel][1] = mote_program_share(other->programs[kernel][1]);
    }
}

void mote_pipeline_free(MoteGpu *gpu, MotePipeline *pipeline) {
    for (int part = 0; part < MOTE_CODE_COUNT; part++) free(pipeline->code[part]);
    for (int kernel = 0; kernel < MOTE_KERNEL_COUNT; kernel++) {
        mote_program_release(gpu, pipeline->programs[kernel][0]);
        mote_program_release(gpu, pipeline->programs[kernel][1]);
    }
    mote_pending_free(gpu, &pipeline->pending);
    mote_texture_release(gpu, pipeline->texture);
    mote_texture_release(gpu, pipeline->trail_texture);
    mote_texture_release(gpu, pipeline->normal_map);
    mote_buffer_free(gpu, &pipeline->values);
    *pipeline = (MotePipeline){0};
}

static void bind_values(const MotePipeline *pipeline, MoteCode part, GLuint binding) {
    if (pipeline->ranges[part].bytes == 0) return;
    mote_bind_block(GL_UNIFORM_BUFFER, binding, pipeline->values.name, pipeline->ranges[part].offset,
                    pipeline->ranges[part].bytes);
}

MoteStatus mote_pipeline_bind(MoteGpu *gpu, MotePipeline *pipeline, MoteKernel kernel, bool gamma_space,
                              const MoteProgram **program) {
    MOTE_TRY(compile(gpu, pipeline, kernel, gamma_space));
    if (kernel >= MOTE_KERNEL_QUADS) {
        bind_values(pipeline, MOTE_CODE_APPEARANCE, UNIFORM_APPEARANCE);
        bind_values(pipeline, MOTE_CODE_LOOK_FUNCTION, UNIFORM_LOOK_FUNCTION);
        bool is_trail = kernel == MOTE_KERNEL_TRAILS || kernel == MOTE_KERNEL_SPLAT_TRAILS;
        const MoteTexture *texture = is_trail ? pipeline->trail_texture : pipeline->texture;
        if (texture) mote_texture_bind(texture);
        if (pipeline->normal_map) mote_texture_bind(pipeline->normal_map);
    }
    if (kernel == MOTE_KERNEL_MIGRATE) {
        bind_values(pipeline, MOTE_CODE_MIGRATION, UNIFORM_MIGRATION);
    } else if (kernel < MOTE_KERNEL_QUADS || pipeline->stateless) {
        bind_values(pipeline, MOTE_CODE_BIRTH, UNIFORM_BIRTH);
        bind_values(pipeline, MOTE_CODE_INIT, UNIFORM_INIT);
        bind_values(pipeline, MOTE_CODE_MOTION, UNIFORM_MOTION);
        bind_values(pipeline, MOTE_CODE_UPDATE, UNIFORM_UPDATE);
        bind_values(pipeline, MOTE_CODE_TRIGGERS, UNIFORM_TRIGGERS);
    }
    *program = pipeline->programs[kernel][gamma_space];
    return MOTE_OK;
}
