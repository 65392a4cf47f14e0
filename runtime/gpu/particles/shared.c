#include "runtime/gpu/particles/shared.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/asset_buffer.h"

MoteStatus mote_shared_scratch(MoteGpu *gpu, MoteScratchName name, size_t bytes, const MoteBuffer **buffer) {
    *buffer = &gpu->shared->scratch[name].buffer;
    return mote_scratch_need(gpu, &gpu->shared->scratch[name], bytes);
}

MoteStatus mote_shared_bind(MoteGpu *gpu) {
    mote_asset_buffer_bind(gpu);
    mote_tables_bind(gpu, &gpu->shared->tables);
    MOTE_TRY(mote_counts_bind(gpu, &gpu->shared->counts));
    return mote_rows_bind(gpu, &gpu->shared->rows);
}

void mote_shared_trim(MoteGpu *gpu, bool is_idle) {
    for (int i = 0; i < MOTE_SCRATCH_COUNT; i++) {
        mote_scratch_trim(gpu, &gpu->shared->scratch[i]);
        if (is_idle) mote_buffer_free(gpu, &gpu->shared->scratch[i].buffer);
    }
    (is_idle ? mote_outputs_free : mote_outputs_trim)(gpu, &gpu->shared->outputs);
    if (is_idle) mote_buffer_free(gpu, &gpu->shared->greatest);
}

void mote_shared_free(MoteGpu *gpu) {
    MoteShared *shared = gpu->shared;
    for (int i = 0; i < MOTE_SCRATCH_COUNT; i++) mote_buffer_free(gpu, &shared->scratch[i].buffer);
    for (int i = 0; i < MOTE_KERNEL_PROGRAMS; i++) mote_program_release(gpu, shared->programs[i]);
    for (int i = 0; i < MOTE_STORAGE_PASSES; i++) mote_program_release(gpu, shared->passes[i]);
    mote_outputs_free(gpu, &shared->outputs);
    mote_buffer_free(gpu, &shared->greatest);
    mote_stamps_free(&shared->stamps);
    mote_jobs_free(&shared->births);
    MOTE_FREE(shared->paths);
    MOTE_FREE(shared->rows.vectors);
}
