#include "runtime/gpu/particles/trigger_buffer.h"

#include "runtime/gpu/gl/buffer.h"

MoteStatus mote_trigger_buffer_open(MoteGpu *gpu, MoteTriggerBuffer *trigger_buffer, uint32_t positions,
                                    const uint32_t records[MAX_CHANNELS], uint32_t channels) {
    trigger_buffer->layout = (MoteTriggerBufferLayout){.positions = positions, .channels = channels};
    uint32_t total = 0;
    for (uint32_t channel = 0; channel < channels; channel++) {
        uint32_t room =
            (uint32_t)MOTE_MIN(records[channel], gpu->context.block_bytes / sizeof(MoteTriggerRecord) - total);
        trigger_buffer->layout.regions[channel][0] = (int)total;
        trigger_buffer->layout.regions[channel][1] = (int)room;
        total += room;
    }
    /* See `sums.glsl` of each back end. */
    size_t sum_bytes = mote_gpu_has_compute(gpu) ? sizeof(uint32_t) * (2 * (size_t)positions * (1 + channels) + 1)
                                                 : sizeof(vec4) * (positions + 1) * channels;
    MOTE_TRY(mote_buffer_fit(gpu, &trigger_buffer->sums, sum_bytes));
    MOTE_TRY(mote_buffer_fit(gpu, &trigger_buffer->records, MOTE_MAX(total, 1U) * sizeof(MoteTriggerRecord)));
    if (mote_gpu_has_compute(gpu)) mote_buffer_zero(&trigger_buffer->sums, 0, sum_bytes);
    return mote_stream_send_uniforms(gpu, &trigger_buffer->layout, sizeof trigger_buffer->layout,
                                     &trigger_buffer->sent_layout);
}

void mote_trigger_buffer_bind(const MoteTriggerBuffer *trigger_buffer) {
    mote_slice_bind_uniforms(trigger_buffer->sent_layout, UNIFORM_TRIGGER_BUFFER);
    mote_buffer_bind(&trigger_buffer->sums, BINDING_SUMS);
    mote_buffer_bind(&trigger_buffer->records, BINDING_RECORDS);
}

void mote_trigger_buffer_free(MoteGpu *gpu, MoteTriggerBuffer *trigger_buffer) {
    mote_buffer_free(gpu, &trigger_buffer->sums);
    mote_buffer_free(gpu, &trigger_buffer->records);
}
