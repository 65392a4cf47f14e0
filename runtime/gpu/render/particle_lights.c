#include "runtime/gpu/render/particle_lights.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared.h"
#include "runtime/gpu/render/sorted_lights.h"

MoteStatus mote_light_search_run(MoteGpu *gpu, MoteLightSearch *search) {
    size_t bytes = search->count * sizeof(MoteGpuLight);
    MOTE_TRY(mote_buffer_fit(gpu, &search->found, bytes));
    MOTE_TRY(mote_shared_bind(gpu));
    if (!mote_gpu_has_compute(gpu)) return mote_sorted_lights_find(gpu, search);
    mote_buffer_zero(&search->found, 0, bytes);
    mote_buffer_bind(&search->found, BINDING_TOTALS);
    for (uint32_t pass = 0; pass < FIND_PASSES; pass++) {
        MOTE_TRY(mote_jobs_run(gpu, &search->jobs, (MoteDispatch){.binding = BINDING_JOBS, .z = pass}));
        mote_gpu_barrier();
    }
    return MOTE_OK;
}

static MoteStatus gather(MoteGpu *gpu, MoteLightSearch *search, const struct Lighting *lighting) {
    MOTE_TRY(mote_stream_overwrite(gpu, &search->lighting, 0, lighting, sizeof *lighting));
    mote_buffer_bind(&search->lighting, BINDING_LISTS);
    MOTE_TRY(mote_kernel_run(gpu, MOTE_KERNEL_GATHER_LIGHTS, (MoteWork){search->count, 0, 0}, GROUP_THREADS));
    glMemoryBarrier(GL_UNIFORM_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    return MOTE_OK;
}

MoteStatus mote_light_search_bind(MoteGpu *gpu, MoteLightSearch *search, const struct Lighting *lighting) {
    if (!search->lighting.name)
        MOTE_TRY(mote_buffer_allocate_object(gpu, &search->lighting, sizeof *lighting, GL_DYNAMIC_COPY));
    MOTE_TRY((mote_gpu_has_compute(gpu) ? gather : mote_sorted_lights_gather)(gpu, search, lighting));
    mote_bind_block(GL_UNIFORM_BUFFER, UNIFORM_LIGHTING, search->lighting.name, 0, sizeof *lighting);
    return MOTE_OK;
}

void mote_light_search_free(MoteGpu *gpu, MoteLightSearch *search) {
    mote_jobs_free(&search->jobs);
    mote_buffer_free(gpu, &search->found);
    mote_buffer_free(gpu, &search->lighting);
    mote_buffer_free(gpu, &search->gathered);
    MOTE_FREE(search->ranks);
}
