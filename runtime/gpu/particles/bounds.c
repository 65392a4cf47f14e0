#include "runtime/gpu/particles/bounds.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared.h"
#include "shaders/layout/bounds.glsl"

static MoteStatus run_into(MoteGpu *gpu, MoteJobs *jobs, const MoteBuffer *bounds) {
    mote_buffer_bind(bounds, BINDING_TOTALS);
    return mote_jobs_run(gpu, jobs, (MoteDispatch){.binding = BINDING_JOBS});
}

static MoteStatus measure_by_blending(MoteGpu *gpu, MoteJobs *jobs, uint32_t instances, const MoteBuffer *keys) {
    MoteBuffer *greatest = &gpu->shared->greatest;
    MOTE_TRY(mote_floats_reset(gpu, greatest, (instances + 1) * BOUNDS_VECTORS, DEAD));
    MOTE_TRY(run_into(gpu, jobs, greatest));
    mote_bind_texture(UNIT_OUTPUTS, GL_TEXTURE_2D, greatest->name);
    return mote_pass_fill(gpu, (MotePassDraw){MOTE_PASS_KEY_BOUNDS, keys}, 0, (instances * BOUNDS_KEYS + 3) / 4);
}

MoteStatus mote_bounds_measure(MoteGpu *gpu, MoteJobs *jobs, uint32_t instances, const MoteBuffer *keys) {
    if (!mote_gpu_has_compute(gpu)) return measure_by_blending(gpu, jobs, instances, keys);
    size_t bytes = (size_t)instances * BOUNDS_KEYS * sizeof(uint32_t);
    const MoteBuffer *bounds = NULL;
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_BOUNDS, bytes, &bounds));
    mote_buffer_zero(bounds, 0, bytes);
    MOTE_TRY(run_into(gpu, jobs, bounds));
    mote_gpu_barrier();
    mote_buffer_copy(bounds, 0, keys, 0, bytes);
    return MOTE_OK;
}
