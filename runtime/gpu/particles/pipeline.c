#include "runtime/gpu/particles/pipeline.h"

#include <string.h>

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared.h"
#include "shaders/layout/draw_list.glsl"

#define BIT(name) MOTE_KERNEL_BIT(MOTE_KERNEL_##name)

/* Parts that are not here have no numbers. */
static const GLuint UNIFORM_BINDINGS[MOTE_CODE_COUNT] = {[MOTE_CODE_BIRTH] = UNIFORM_BIRTH,
                                                         [MOTE_CODE_MOTION] = UNIFORM_MOTION,
                                                         [MOTE_CODE_APPEARANCE] = UNIFORM_APPEARANCE,
                                                         [MOTE_CODE_INIT] = UNIFORM_INIT,
                                                         [MOTE_CODE_UPDATE] = UNIFORM_UPDATE,
                                                         [MOTE_CODE_LOOK_FUNCTION] = UNIFORM_LOOK_FUNCTION,
                                                         [MOTE_CODE_PIXEL_FUNCTION] = UNIFORM_PIXEL_FUNCTION};

MoteKernel mote_pipeline_stage_kernel(const MotePipeline *pipeline, bool is_shadow) {
    static const MoteKernel by_renderer[] = {MOTE_KERNEL_STAGE_SPRITES, MOTE_KERNEL_STAGE_MESHES,
                                             MOTE_KERNEL_RIBBON_POINTS, MOTE_KERNEL_STAGE_FLARES,
                                             MOTE_KERNEL_STAGE_DECALS};
    if (pipeline->draws_plainly) return MOTE_KERNEL_STAGE_PLAIN_SPRITES;
    bool lights = pipeline->renderer == MOTE_RENDERER_SPRITE && pipeline->lights_particles && !is_shadow;
    return lights ? MOTE_KERNEL_STAGE_LIT_SPRITES : by_renderer[pipeline->renderer];
}

uint32_t mote_pipeline_staged_vectors(const MotePipeline *pipeline, bool is_trails) {
    uint32_t material = pipeline->material_vectors;
    if (is_trails) return 2 * pipeline->trail_points * VERTEX_VECTORS + material;
    if (pipeline->renderer == MOTE_RENDERER_RIBBON) return 4 * VERTEX_VECTORS + 2 * material;
    return (pipeline->renderer == MOTE_RENDERER_MESH ? MESH_VECTORS : SPRITE_VECTORS) + material;
}

/* An edit may add columns, and must not have to wait. */
static MoteKernelSet kernels_to_simulate(const MotePipeline *pipeline) {
    if (pipeline->stateless) return BIT(COUNT_STATELESS) | BIT(MEASURE_STATELESS) | BIT(CLEAR_COUNTS);
    MoteKernelSet set = BIT(STEP) | BIT(BIRTH) | BIT(MIGRATE) | BIT(UPLOAD_HEADERS) | BIT(CLEAR_COUNTS) |
                        BIT(OCCUPANCY) | BIT(REBASE) | BIT(MERGE) | BIT(MEASURE);
    if (pipeline->collides && !pipeline->is_specialised) set |= BIT(PHYSICS);
    if (pipeline->has_update) set |= BIT(UPDATE);
    if (pipeline->has_triggers) set |= BIT(TRIGGER) | BIT(ALLOCATE_CHILDREN) | BIT(APPEND_EVENTS);
    if (pipeline->has_parents) set |= BIT(CHILDREN);
    if (pipeline->follows) set |= BIT(FOLLOW);
    return pipeline->trail_points ? set | BIT(RECORD_TRAILS) : set;
}

static MoteKernelSet kernels_to_splat(const MotePipeline *pipeline, float splat_limit) {
    bool is_wide = splat_limit > NARROW_PIXELS;
    MoteKernelSet set = pipeline->splats_trails ? BIT(SPLAT_TRAILS) : 0;
    if (pipeline->splats && !pipeline->hides_heads && pipeline->is_specialised) {
        set |= BIT(SLAB_SPLAT) | BIT(SLAB_GATHER) | BIT(SLAB_QUADS) | (is_wide ? BIT(SLAB_WIDE) : 0);
    } else if (pipeline->splats && !pipeline->hides_heads) {
        set |= BIT(SPLAT_NARROW) | (is_wide ? BIT(SPLAT_WIDE) : 0);
    }
    return set && splat_limit > 0 ? set | BIT(RESOLVE) | BIT(RESOLVE_TEXTURE) : 0;
}

static MoteKernelSet kernels_to_draw(const MotePipeline *pipeline) {
    bool is_mesh = pipeline->renderer == MOTE_RENDERER_MESH;
    MoteKernelSet set = BIT(SUM_MARKS) | BIT(PLACE) | BIT(SHRINK_DEPTH) | BIT(ENLARGE);
    if (!pipeline->hides_heads && !pipeline->draws_directly)
        set |= MOTE_KERNEL_BIT(mote_pipeline_stage_kernel(pipeline, false));
    if (!pipeline->hides_heads && pipeline->casts) set |= MOTE_KERNEL_BIT(mote_pipeline_stage_kernel(pipeline, true));
    if (pipeline->trail_points) set |= BIT(STAGE_TRAILS);
    if (pipeline->most_lights) set |= BIT(FIND_LIGHTS) | BIT(GATHER_LIGHTS);
    if (pipeline->renderer == MOTE_RENDERER_RIBBON) set |= BIT(RIBBON_LINKS) | BIT(STAGE_RIBBONS);
    if (pipeline->sorts) set |= BIT(SORT_COUNT) | BIT(SORT_SUM) | BIT(SORT_SCATTER);
    if (pipeline->blend == MOTE_BLEND_DISTORT) set |= BIT(DISTORT);
    bool has_quads = !is_mesh || pipeline->trail_points;
    bool has_material = pipeline->material_vectors > 0;
    bool draws_unlit = pipeline->casts || !pipeline->is_lit;
    if (has_quads && (draws_unlit || !has_material)) set |= BIT(QUADS);
    if (has_quads && pipeline->is_lit) set |= BIT(LIT_QUADS);
    if (!is_mesh && pipeline->is_specialised && !has_material && !pipeline->draws_directly) set |= BIT(OWN_QUADS);
    if (is_mesh && draws_unlit) set |= BIT(MESHES);
    return is_mesh && pipeline->is_lit ? set | BIT(LIT_MESHES) | (has_material ? 0 : BIT(DEFAULT_MESHES)) : set;
}

/* What takes the rasterizer's place, on a GPU that is slow at it. */
static MoteKernelSet kernels_for_tiles(MoteKernelSet needed) {
    MoteKernelSet set = BIT(ENLARGE_TEXTURE);
    if (needed & BIT(QUADS)) set |= BIT(BOUND_QUADS) | BIT(TILES);
    if (needed & BIT(LIT_QUADS)) set |= BIT(BOUND_QUADS) | BIT(LIT_TILES);
    return needed & BIT(DISTORT) ? set | BIT(DISTORT_TEXTURE) : set;
}

/* An edit may take an emitter from a plain kernel to the full one, or back, and must not have to wait. */
static MoteKernelSet plain_pairs(MoteKernelSet needed) {
    static const MoteKernelSet pairs[] = {BIT(STEP) | BIT(PLAIN_STEP), BIT(STAGE_SPRITES) | BIT(STAGE_PLAIN_SPRITES),
                                          BIT(SPLAT_NARROW) | BIT(PLAIN_SPLATS), BIT(QUADS) | BIT(PLAIN_QUADS)};
    MoteKernelSet set = 0;
    for (size_t i = 0; i < MOTE_COUNT(pairs); i++) set |= needed & pairs[i] ? pairs[i] : 0;
    return set;
}

static MoteStatus upload_values(MoteGpu *gpu, MoteOwnKernels *own, const MotePipelinePart *parts) {
    size_t total = 0;
    for (int part = 0; part < MOTE_CODE_COUNT; part++) {
        if (parts[part].value_bytes > MOTE_MAX_VALUES * sizeof(float)) {
            return MOTE_FAIL(MOTE_BAD_ARGUMENT, "has more than %d numbers in its %s", MOTE_MAX_VALUES,
                             mote_code_names[part]);
        }
        own->ranges[part].offset = total;
        own->ranges[part].bytes = mote_aligned_bytes(parts[part].value_bytes);
        total += own->ranges[part].bytes;
    }
    if (total) MOTE_TRY(mote_buffer_allocate_object(gpu, &own->values, total, GL_STATIC_DRAW));
    for (int part = 0; part < MOTE_CODE_COUNT; part++)
        mote_buffer_write(&own->values, own->ranges[part].offset, parts[part].values, parts[part].value_bytes);
    return MOTE_OK;
}

static MoteStatus copy_code(MoteGpu *gpu, MotePipeline *pipeline, const MotePipelinePart *parts) {
    for (int part = 0; part < MOTE_CODE_COUNT; part++) {
        if (!parts[part].code) continue;
        if (!pipeline->own) pipeline->own = calloc(1, sizeof *pipeline->own);
        if (pipeline->own) pipeline->own->code.parts[part] = strdup(parts[part].code);
        if (!pipeline->own || !pipeline->own->code.parts[part]) return MOTE_FAIL_MEMORY();
        pipeline->can_fault |= strstr(parts[part].code, "storage/counts.glsl") != NULL;
        pipeline->pixel_can_fault |= strstr(parts[part].code, "#define PIXEL_CAN_FAULT") != NULL;
    }
    if (!pipeline->own) return MOTE_OK;
    MoteOwnCode *code = &pipeline->own->code;
    code->stateless = pipeline->stateless;
    code->style = pipeline->style;
    code->moves_at_birth = pipeline->moves_at_birth =
        !pipeline->births_first && (pipeline->is_specialised || pipeline->has_update);
    code->is_lit = pipeline->is_lit;
    code->has_loops = pipeline->has_loops || (pipeline->is_specialised && pipeline->collides);
    pipeline->own_set = mote_kernels_with(code) | (pipeline->trails_follow_look ? BIT(RECORD_TRAILS) : 0);
    return upload_values(gpu, pipeline->own, parts);
}

static MoteStatus acquire(MoteGpu *gpu, const MotePipeline *pipeline, MoteKernel kernel, MoteProgram **program) {
    bool is_own = mote_pipeline_owns(pipeline, kernel);
    MoteProgram **slot = is_own ? &pipeline->own->programs[kernel] : &gpu->shared->programs[kernel];
    if (!mote_program_is_ready(*slot))
        MOTE_TRY(mote_kernel_acquire(gpu, kernel, is_own ? &pipeline->own->code : NULL, slot));
    *program = *slot;
    return MOTE_OK;
}

/* A vertex shader cannot sort, stage a material or report a fault. */
static bool can_draw_directly(const MotePipeline *pipeline) {
    return pipeline->is_specialised && pipeline->renderer == MOTE_RENDERER_SPRITE && !pipeline->hides_heads &&
           !pipeline->sorts && !pipeline->material_vectors && !pipeline->can_fault &&
           (!pipeline->is_lit || pipeline->lights_particles);
}

void mote_pipeline_measure_textures(MotePipeline *pipeline) {
    pipeline->texture_levels[0] = mote_texture_coarsest_level(pipeline->textures[MOTE_TEXTURE_SPRITE]);
    pipeline->texture_levels[1] = mote_texture_coarsest_level(pipeline->textures[MOTE_TEXTURE_TRAIL]);
}

MoteStatus mote_pipeline_build(MoteGpu *gpu, MotePipeline *pipeline, const MotePipelineSource *source,
                               float splat_limit) {
    bool has_plain_kernels = gpu->context.software || !mote_gpu_has_compute(gpu);
    pipeline->steps_plainly &= has_plain_kernels;
    pipeline->draws_plainly &= has_plain_kernels;
    pipeline->is_in_textures = !mote_gpu_has_compute(gpu);
    pipeline->stride = mote_pool_stride(gpu, pipeline->stride);
    MOTE_TRY(copy_code(gpu, pipeline, source->parts));
    pipeline->draws_directly = pipeline->is_in_textures && can_draw_directly(pipeline);
    mote_rows_empty(&gpu->shared->rows);
    MOTE_TRY(mote_table_add(gpu, &gpu->shared->tables, source->table, source->table_bytes, &pipeline->table));
    MOTE_TRY(mote_pool_acquire(gpu, pipeline->stride, !pipeline->is_specialised, &pipeline->pool));
    mote_pipeline_measure_textures(pipeline);

    /* A world's forces and colliders may be added at any time. On ES, this would hold up a first effect. */
    if (!pipeline->stateless && !gpu->context.features.is_es) MOTE_TRY(mote_kernel_foresee(gpu, MOTE_KERNEL_PHYSICS));
    MoteKernelSet needed =
        kernels_to_simulate(pipeline) | kernels_to_draw(pipeline) | kernels_to_splat(pipeline, splat_limit);
    if (!pipeline->stateless && gpu->shared->preloads_physics) needed |= BIT(PHYSICS);
    if (splat_limit >= MOTE_TILES_FROM) needed |= kernels_for_tiles(needed);
    if (has_plain_kernels && !pipeline->is_specialised) needed |= plain_pairs(needed);
    if (pipeline->draws_directly) needed |= BIT(SLAB_QUADS) | (isfinite(pipeline->widest) ? BIT(SLAB_POINTS) : 0);
    if (pipeline->is_in_textures) MOTE_TRY(mote_passes_acquire(gpu, needed));
    needed = mote_kernels_available(gpu, needed);
    MoteProgram *program = NULL;
    for (MoteKernel kernel = 0; kernel < MOTE_KERNELS_IN_SETS; kernel++) {
        if (needed & MOTE_KERNEL_BIT(kernel))
            MOTE_TRY(acquire(gpu, pipeline, mote_kernel_for_materials(kernel, pipeline->material_vectors), &program));
    }
    return pipeline->follows ? acquire(gpu, pipeline, MOTE_KERNEL_ENTER_PARENTS, &program) : MOTE_OK;
}

MoteStatus mote_pipeline_finish(MoteGpu *gpu, MotePipeline *pipeline) {
    MOTE_TRY(mote_pending_finish(gpu, &pipeline->pending));
    const MoteTexture *texture = pipeline->textures[MOTE_TEXTURE_SPRITE];
    if (!texture || pipeline->has_outlines) return MOTE_OK;
    size_t bytes = 0;
    const void *outlines = mote_texture_outlines(texture, &bytes);
    mote_rows_empty(&gpu->shared->rows);
    MOTE_TRY(mote_table_extend(gpu, &gpu->shared->tables, outlines, bytes, &pipeline->table));
    pipeline->has_outlines = true;
    return MOTE_OK;
}

static void free_own_kernels(MoteGpu *gpu, MoteOwnKernels *own) {
    for (int part = 0; part < MOTE_CODE_COUNT; part++) free(own->code.parts[part]);
    for (int kernel = 0; kernel < MOTE_KERNEL_PROGRAMS; kernel++) mote_program_release(gpu, own->programs[kernel]);
    mote_buffer_free(gpu, &own->values);
    free(own);
}

void mote_pipeline_free(MoteGpu *gpu, MotePipeline *pipeline) {
    if (pipeline->own) free_own_kernels(gpu, pipeline->own);
    /* Rows hold the addresses of tables, which may now move. */
    mote_rows_empty(&gpu->shared->rows);
    mote_table_remove(gpu, &gpu->shared->tables, pipeline->table);
    mote_pool_release(gpu, pipeline->pool);
    mote_pending_free(gpu, &pipeline->pending);
    for (int role = 0; role < MOTE_TEXTURE_ROLES; role++) mote_texture_release(gpu, pipeline->textures[role]);
    *pipeline = (MotePipeline){0};
}

uint32_t mote_pipeline_page_threads(const MoteGpu *gpu, const MotePipeline *pipeline, MoteKernel kernel) {
    return mote_kernel_page_threads(gpu, kernel, mote_pipeline_owns(pipeline, kernel) ? &pipeline->own->code : NULL);
}

MoteStatus mote_pipeline_use(MoteGpu *gpu, const MotePipeline *pipeline, MoteKernel kernel, MoteWork work) {
    MoteProgram *program = NULL;
    MOTE_TRY(acquire(gpu, pipeline, kernel, &program));
    mote_kernel_bind(gpu, (MoteKernelInUse){kernel, program, work});
    for (int part = 0; part < MOTE_CODE_COUNT && mote_pipeline_owns(pipeline, kernel); part++) {
        const MoteOwnKernels *own = pipeline->own;
        if (own->ranges[part].bytes == 0) continue;
        mote_bind_block(GL_UNIFORM_BUFFER, UNIFORM_BINDINGS[part], own->values.name, own->ranges[part].offset,
                        own->ranges[part].bytes);
    }
    return MOTE_OK;
}
