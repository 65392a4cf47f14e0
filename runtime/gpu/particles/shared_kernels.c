#include "runtime/gpu/particles/shared_kernels.h"

#include "runtime/gpu/gl/buffer.h"

MoteStatus mote_gpu_need_upkeep_programs(MoteGpu *gpu) {
    MOTE_TRY(mote_program_acquire(gpu, (MoteProgramRecipe){.name = "storage/upload_headers"}, &gpu->shared->edit));
    MOTE_TRY(mote_program_acquire(gpu, (MoteProgramRecipe){.name = "storage/occupancy"}, &gpu->shared->census));
    MOTE_TRY(mote_program_acquire(gpu, (MoteProgramRecipe){.name = "storage/rebase"}, &gpu->shared->rebase));
    return mote_program_acquire(gpu, (MoteProgramRecipe){.name = "storage/merge"}, &gpu->shared->merge);
}

MoteStatus mote_gpu_need_splat_programs(MoteGpu *gpu) {
    MOTE_TRY(mote_program_acquire(gpu, (MoteProgramRecipe){.name = "render/splats/gather"}, &gpu->shared->gather));
    MOTE_TRY(
        mote_program_acquire(gpu, (MoteProgramRecipe){.name = "render/splats/resolve"}, &gpu->shared->resolve_texture));
    return mote_program_acquire(gpu, (MoteProgramRecipe){.name = "render/splats/resolve", .draws = true},
                                &gpu->shared->resolve);
}

MoteStatus mote_gpu_need_trigger_programs(MoteGpu *gpu) {
    MOTE_TRY(mote_program_acquire(gpu, (MoteProgramRecipe){.name = "simulate/children/allocate"}, &gpu->shared->admit));
    MOTE_TRY(
        mote_program_acquire(gpu, (MoteProgramRecipe){.name = "simulate/children/append_events"}, &gpu->shared->post));
    return mote_program_acquire(gpu, (MoteProgramRecipe){.name = "render/sprites/filter_pages"}, &gpu->shared->sift);
}

MoteStatus mote_gpu_need_sort_programs(MoteGpu *gpu) {
    MOTE_TRY(mote_program_acquire(gpu, (MoteProgramRecipe){.name = "render/sort/count"}, &gpu->shared->sort_count));
    MOTE_TRY(mote_program_acquire(gpu, (MoteProgramRecipe){.name = "render/sort/sum"}, &gpu->shared->sort_sum));
    return mote_program_acquire(gpu, (MoteProgramRecipe){.name = "render/sort/scatter"}, &gpu->shared->sort_scatter);
}

static void for_each_scratch(MoteGpu *gpu, void (*visit)(MoteGpu *gpu, MoteScratch *scratch)) {
    MoteScratch *const all[] = {&gpu->shared->knots,         &gpu->shared->handovers,     &gpu->shared->staged,
                                &gpu->shared->sort_pairs[0], &gpu->shared->sort_pairs[1], &gpu->shared->sort_tables};
    for (size_t i = 0; i < MOTE_COUNT(all); i++) visit(gpu, all[i]);
}

void mote_gpu_trim_scratch(MoteGpu *gpu) { for_each_scratch(gpu, mote_scratch_trim); }

static void free_scratch(MoteGpu *gpu, MoteScratch *scratch) { mote_buffer_free(gpu, &scratch->buffer); }

void mote_gpu_free_scratch(MoteGpu *gpu) { for_each_scratch(gpu, free_scratch); }
