#include "runtime/gpu/particles/trigger_buffer.h"

#include "runtime/gpu/gl/buffer.h"

MoteStatus mote_outbox_list(MoteOutbox *outbox, const MotePool *pool, const MoteChain *chain,
                            const MoteNursery *nursery) {
    MOTE_TRY(MOTE_RESERVE(outbox->order, (size_t)outbox->order.count + chain->pages + nursery->pages.count));
    outbox->order.count += mote_chain_list(pool, chain, outbox->order.items + outbox->order.count);
    outbox->order.count += mote_nursery_list(nursery, outbox->order.items + outbox->order.count);
    return MOTE_OK;
}

MoteStatus mote_outbox_open(MoteGpu *gpu, MoteOutbox *outbox, const uint32_t *records, uint32_t outlets) {
    outbox->layout = (MoteOutboxLayout){.positions = outbox->order.count, .outlets = outlets};
    uint32_t total = 0;
    for (uint32_t outlet = 0; outlet < outlets; outlet++) {
        uint32_t room = (uint32_t)MOTE_MIN(records[outlet], gpu->context.block_bytes / sizeof(MoteRecord) - total);
        outbox->layout.regions[outlet][0] = (int)total;
        outbox->layout.regions[outlet][1] = (int)room;
        total += room;
    }
    size_t sum_bytes = 2 * sizeof(uint32_t) * outbox->order.count * (1 + (size_t)outlets);
    MOTE_TRY(mote_buffer_fit(gpu, &outbox->sums, sum_bytes));
    MOTE_TRY(mote_buffer_fit(gpu, &outbox->records, MOTE_MAX(total, 1U) * sizeof(MoteRecord)));
    mote_buffer_zero(&outbox->sums, 0, sum_bytes);
    MOTE_TRY(mote_stream_send(gpu, &outbox->layout, sizeof outbox->layout, &outbox->sent_layout));
    return mote_stream_send(gpu, outbox->order.items, outbox->order.count * sizeof(uint32_t), &outbox->sent_order);
}

void mote_outbox_bind(const MoteOutbox *outbox) {
    mote_slice_bind(outbox->sent_layout, GL_UNIFORM_BUFFER, UNIFORM_OUTBOX);
    mote_buffer_bind(&outbox->sums, BINDING_SUMS);
    mote_buffer_bind(&outbox->records, BINDING_RECORDS);
}

void mote_outbox_free(MoteGpu *gpu, MoteOutbox *outbox) {
    MOTE_FREE(outbox->order);
    mote_buffer_free(gpu, &outbox->sums);
    mote_buffer_free(gpu, &outbox->records);
    mote_buffer_free(gpu, &outbox->litters);
}
