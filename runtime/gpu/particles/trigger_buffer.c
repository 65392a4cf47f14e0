#include "runtime/gpu/particles/trigger_buffer.h"

#include "runtime/gpu/gl/buffer.h"

MoteStatus mote_trigger_buffer_list(MoteTriggerBuffer *trigger_buffer, const MotePool *pool,
                                    const MotePageList *page_list, const MotePageReserve *page_reserve) {
    MOTE_TRY(MOTE_RESERVE(trigger_buffer->order,
                          (size_t)trigger_buffer->order.count + page_list->pages + page_reserve->pages.count));
    trigger_buffer->order.count +=
        mote_page_list_list(pool, page_list, trigger_buffer->order.items + trigger_buffer->order.count);
    trigger_buffer->order.count +=
        mote_page_reserve_list(page_reserve, trigger_buffer->order.items + trigger_buffer->order.count);
    return MOTE_OK;
}

MoteStatus mote_trigger_buffer_open(MoteGpu *gpu, MoteTriggerBuffer *trigger_buffer, const uint32_t *records,
                                    uint32_t channels) {
    trigger_buffer->layout = (MoteTriggerBufferLayout){.positions = trigger_buffer->order.count, .channels = channels};
    uint32_t total = 0;
    for (uint32_t channel = 0; channel < channels; channel++) {
        uint32_t room =
            (uint32_t)MOTE_MIN(records[channel], gpu->context.block_bytes / sizeof(MoteTriggerRecord) - total);
        trigger_buffer->layout.regions[channel][0] = (int)total;
        trigger_buffer->layout.regions[channel][1] = (int)room;
        total += room;
    }
    size_t sum_bytes = 2 * sizeof(uint32_t) * trigger_buffer->order.count * (1 + (size_t)channels);
    MOTE_TRY(mote_buffer_fit(gpu, &trigger_buffer->sums, sum_bytes));
    MOTE_TRY(mote_buffer_fit(gpu, &trigger_buffer->records, MOTE_MAX(total, 1U) * sizeof(MoteTriggerRecord)));
    mote_buffer_zero(&trigger_buffer->sums, 0, sum_bytes);
    MOTE_TRY(
        mote_stream_send(gpu, &trigger_buffer->layout, sizeof trigger_buffer->layout, &trigger_buffer->sent_layout));
    return mote_stream_send(gpu, trigger_buffer->order.items, trigger_buffer->order.count * sizeof(uint32_t),
                            &trigger_buffer->sent_order);
}

void mote_trigger_buffer_bind(const MoteTriggerBuffer *trigger_buffer) {
    mote_slice_bind(trigger_buffer->sent_layout, GL_UNIFORM_BUFFER, UNIFORM_TRIGGER_BUFFER);
    mote_buffer_bind(&trigger_buffer->sums, BINDING_SUMS);
    mote_buffer_bind(&trigger_buffer->records, BINDING_RECORDS);
}

void mote_trigger_buffer_free(MoteGpu *gpu, MoteTriggerBuffer *trigger_buffer) {
    MOTE_FREE(trigger_buffer->order);
    mote_buffer_free(gpu, &trigger_buffer->sums);
    mote_buffer_free(gpu, &trigger_buffer->records);
    mote_buffer_free(gpu, &trigger_buffer->child_jobs);
}
