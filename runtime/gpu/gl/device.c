#include "runtime/gpu/gl/device.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/gl/reset.h"
#include "runtime/gpu/gl/stream.h"
#include "runtime/gpu/gl/timer.h"
#include "runtime/os/clock.h"

enum { QUAD_INDICES = 6 };

static MoteStatus make_quad_indices(MoteGpu *gpu) {
    static const uint16_t corners[QUAD_INDICES] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[PAGE_SLOTS * QUAD_INDICES];
    for (size_t i = 0; i < MOTE_COUNT(indices); i++) {
        indices[i] = (uint16_t)(i / QUAD_INDICES * 4 + corners[i % QUAD_INDICES]);
    }
    glGenVertexArrays(1, &gpu->vertex_array);
    glGenTextures(1, &gpu->accumulator_texture);
    gpu->objects += 2;
    mote_bind_vertex_array(gpu->vertex_array);
    MOTE_TRY(mote_buffer_allocate_indices(gpu, &gpu->quad_indices, sizeof indices));
    mote_buffer_write(&gpu->quad_indices, 0, indices, sizeof indices);
    return MOTE_OK;
}

MoteStatus mote_gpu_open(MoteGpu *gpu, MoteBackend backend) {
    MOTE_TRY(mote_context_open(&gpu->context, backend));
    gpu->texture_stream.holds_textures = true;
    MOTE_TRY(make_quad_indices(gpu));
    if (!mote_gpu_has_compute(gpu)) MOTE_TRY(mote_buffer_resize(gpu, &gpu->blank, sizeof(vec4)));
    MOTE_TRY(mote_buffer_resize(gpu, &gpu->dropped, sizeof(uint32_t)));
    return mote_stream_end_frame(gpu, true);
}

void mote_gpu_close(MoteGpu *gpu) {
    if (gpu->vertex_array) glDeleteVertexArrays(1, &gpu->vertex_array);
    if (gpu->accumulator_texture) glDeleteTextures(1, &gpu->accumulator_texture);
    if (gpu->depth_sampler) glDeleteSamplers(1, &gpu->depth_sampler);
    mote_buffer_free(gpu, &gpu->quad_indices);
    mote_stream_free(gpu);
    mote_buffer_free(gpu, &gpu->dropped);
    mote_buffer_free(gpu, &gpu->blank);
    mote_buffer_free(gpu, &gpu->accumulators);
    mote_gpu_delete_freed_buffers(gpu);
    MOTE_FREE(gpu->freed_buffers);
    free(gpu->cache_folder);
}

void mote_gpu_delete_freed_buffers(MoteGpu *gpu) {
    while (gpu->freed_buffers.count) mote_buffer_delete(&gpu->freed_buffers.items[--gpu->freed_buffers.count]);
}

MoteStatus mote_gpu_afford(const MoteGpu *gpu, double bytes) {
    double left = (double)gpu->context.memory_bytes - (double)gpu->bytes;
    if (bytes <= left) return MOTE_OK;
    return MOTE_FAIL(MOTE_OUT_OF_GPU_MEMORY, "needs %.4g GB of GPU memory, but %s has %.3g GB left", bytes / 1e9,
                     gpu->context.renderer, left / 1e9);
}

MoteStatus mote_gpu_check_allocation(size_t bytes) {
    if (glGetError() == GL_NO_ERROR) return MOTE_OK;
    if (!mote_reset_check()) return mote_reset_status(mote_context_entered());
    return MOTE_FAIL(MOTE_OUT_OF_GPU_MEMORY, "the driver refused %.4g GB of GPU memory", (double)bytes / 1e9);
}

bool mote_gpu_has_time_to_load(MoteGpu *gpu) {
    static const double seconds_in_a_frame = 0.001;
    double now = mote_steady_seconds();
    if (gpu->loading_deadline == 0) gpu->loading_deadline = now + seconds_in_a_frame;
    return gpu->context.software || now < gpu->loading_deadline;
}

void mote_gpu_dispatch(MoteGpu *gpu, uint32_t threads) {
    mote_timer_notice_work(gpu);
    glDispatchCompute((threads + GROUP_THREADS - 1) / GROUP_THREADS, 1, 1);
    gpu->dispatches++;
}

void mote_gpu_barrier(void) {
    if (mote_context_entered()->backend != MOTE_BACKEND_COMPUTE) return;
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
}

void mote_gpu_wait(void) {
    glFinish();
    mote_reset_check();
}
