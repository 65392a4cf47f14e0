#include "runtime/gpu/particles/child_births.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared_kernels.h"

MoteStatus mote_litters_add(MoteLitters *litters, MoteLitter litter, const MoteNursery *nursery) {
    litter.first_entry = litters->entries.count;
    litter.first_slot = nursery->cursor / PAGE_SLOTS * PAGE_SLOTS;
    MOTE_TRY(MOTE_RESERVE(litters->entries, (size_t)litters->entries.count + nursery->pages.count));
    litters->entries.count += mote_nursery_list(nursery, litters->entries.items + litters->entries.count);
    return MOTE_PUSH(litters->litters, litter);
}

static MoteStatus admit(MoteGpu *gpu, const MoteLitters *litters, MoteOutbox *outbox, uint32_t outlet,
                        MoteBatch *children) {
    size_t bytes = litters->litters.count * sizeof(MoteLitter);
    if (outbox->litters.bytes < bytes) MOTE_TRY(mote_buffer_fit(gpu, &outbox->litters, bytes));
    MOTE_TRY(mote_counts_bind(gpu, &children->counts, children->row_count));
    MOTE_TRY(mote_stream_bind(gpu, litters->litters.items, bytes, BINDING_JOBS));
    mote_outbox_bind(outbox);
    mote_buffer_bind(&outbox->litters, BINDING_SLOTS);
    mote_buffer_bind(&gpu->dropped, BINDING_COLUMNS);
    mote_program_use(gpu->shared->admit, litters->litters.count, outlet, children->counts.rows);
    mote_gpu_dispatch(gpu, litters->litters.count);
    mote_gpu_barrier();
    return MOTE_OK;
}

MoteStatus mote_litters_deliver(MoteGpu *gpu, const MoteLitters *litters, MoteOutbox *outbox, uint32_t outlet,
                                MoteBatch *children) {
    if (litters->litters.count == 0) return MOTE_OK;
    MOTE_TRY(admit(gpu, litters, outbox, outlet, children));
    uint32_t entries = litters->entries.count;
    if (entries == 0) return MOTE_OK;

    const MoteProgram *program = NULL;
    MOTE_TRY(mote_batch_bind(gpu, children, MOTE_KERNEL_CHILDREN, false, &program));
    MOTE_TRY(mote_stream_bind(gpu, litters->entries.items, entries * sizeof(uint32_t), BINDING_LISTS));
    mote_buffer_bind(&outbox->litters, BINDING_JOBS);
    for (uint32_t i = 0; i < children->pool.slabs.count; i++) {
        if (children->pool.slabs.items[i].extent == 0) continue;
        mote_slab_bind(&children->pool.slabs.items[i]);
        mote_program_use(program, entries, i, litters->litters.count);
        mote_gpu_dispatch(gpu, entries * mote_kit_page_threads(gpu, children->kit, MOTE_KERNEL_CHILDREN));
    }
    mote_gpu_barrier();
    return MOTE_OK;
}

void mote_litters_free(MoteLitters *litters) {
    MOTE_FREE(litters->litters);
    MOTE_FREE(litters->entries);
}
