#include "runtime/gpu/particles/shared_kernels.h"

#include "runtime/gpu/gl/buffer.h"

MoteStatus mote_gpu_need_upkeep_programs(MoteGpu *gpu) {
    MOTE_TRY(mote_program_acquire(gpu, (MoteProgramDescription){.name = "storage/upload_headers"},
                                  &gpu->shared->upload_headers));
    MOTE_TRY(mote_program_acquire(gpu, (MoteProgramDescription){.name = "storage/occupancy"}, &gpu->shared->occupancy));
    MOTE_TRY(mote_program_acquire(gpu, (MoteProgramDescription){.name = "storage/rebase"}, &gpu->shared->rebase));
    return mote_program_acquire(gpu, (MoteProgramDescription){.name = "storage/merge"}, &gpu->shared->merge);
}

MoteStatus mote_gpu_need_splat_programs(MoteGpu *gpu) {
    MOTE_TRY(mote_program_acquire(gpu, (MoteProgramDescription){.name = "render/splats/gather"}, &gpu->shared->gather));
    MOTE_TRY(mote_program_acquire(gpu, (MoteProgramDescription){.name = "render/splats/resolve"},
                                  &gpu->shared->resolve_texture));
    return mote_program_acquire(gpu, (MoteProgramDescription){.name = "render/splats/resolve", .draws = true},
                                &gpu->shared->resolve);
}

MoteStatus mote_gpu_need_trigger_programs(MoteGpu *gpu) {
    MOTE_TRY(mote_program_acquire(gpu, (MoteProgramDescription){.name = "simulate/children/allocate"},
                                  &gpu->shared->allocate_children));
    MOTE_TRY(mote_program_acquire(gpu, (MoteProgramDescription){.name = "simulate/children/append_events"},
                                  &gpu->shared->append));
    return mote_program_acquire(gpu, (MoteProgramDescription){.name = "render/sprites/filter_pages"},
                                &gpu->shared->filter_pages);
}

MoteStatus mote_gpu_need_sort_programs(MoteGpu *gpu) {
    MOTE_TRY(
        mote_program_acquire(gpu, (MoteProgramDescription){.name = "render/sort/count"}, &gpu->shared->sort_count));
    MOTE_TRY(mote_program_acquire(gpu, (MoteProgramDescription){.name = "render/sort/sum"}, &gpu->shared->sort_sum));
    return mote_program_acquire(gpu, (MoteProgramDescription){.name = "render/sort/scatter"},
                                &gpu->shared->sort_scatter);
}

static void for_each_scratch(MoteGpu *gpu, void (*visit)(MoteGpu *gpu, MoteScratch *scratch)) {
    MoteScratch *const all[] = {&gpu->shared->control_points, &gpu->shared->split_motions, &gpu->shared->prepass,
                                &gpu->shared->sort_pairs[0],  &gpu->shared->sort_pairs[1], &gpu->shared->sort_tables};
    for (size_t i = 0; i < MOTE_COUNT(all); i++) visit(gpu, all[i]);
}

void mote_gpu_trim_scratch(MoteGpu *gpu) { for_each_scratch(gpu, mote_scratch_trim); }

static void free_scratch(MoteGpu *gpu, MoteScratch *scratch) { mote_buffer_free(gpu, &scratch->buffer); }

void mote_gpu_free_scratch(MoteGpu *gpu) { for_each_scratch(gpu, free_scratch); }
