#include "runtime/gpu/particles/parents.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/fragment/merge_sort.h"
#include "runtime/gpu/particles/shared.h"

/* The most slots that one effect's followed emitters may have. Their table then fits 128 MiB. */
enum { MOST_PARENTS = 1 << 21 };

/* The room for each slot. A hash table has entries of 9 words, and is at most three quarters full. */
enum { SLOT_BYTES = sizeof(struct FollowedParent) };

static uint32_t entries_for(const MoteGpu *gpu, uint32_t slots) {
    return mote_gpu_has_compute(gpu) ? slots / 3 * 4 + 3 : slots;
}

static size_t table_bytes(double slots) { return (size_t)(slots + 3) * SLOT_BYTES; }

bool mote_parents_fit(const MoteGpu *gpu, double slots) {
    return slots <= MOST_PARENTS && table_bytes(slots) <= gpu->context.block_bytes;
}

static MoteStatus run(MoteGpu *gpu, MoteJobs *jobs, uint32_t slots) {
    MOTE_TRY(mote_jobs_run(gpu, jobs, (MoteDispatch){.binding = BINDING_JOBS, .z = entries_for(gpu, slots)}));
    mote_gpu_barrier();
    return MOTE_OK;
}

static MoteStatus enter_and_sort(MoteGpu *gpu, MoteJobs *jobs, uint32_t slots) {
    const MoteBuffer *pairs = NULL;
    MOTE_TRY(mote_merge_sort_begin(gpu, slots, &pairs));
    mote_buffer_zero(pairs, 0, slots * sizeof(vec4));
    mote_buffer_bind(pairs, BINDING_TOTALS);
    MOTE_TRY(run(gpu, jobs, slots));
    MOTE_TRY(mote_merge_sort_run(gpu, (MoteMergeSort){slots, slots, slots}, &pairs));
    mote_buffer_bind(pairs, BINDING_TOTALS);
    return MOTE_OK;
}

MoteStatus mote_parents_enter(MoteGpu *gpu, MoteJobs *jobs, uint32_t slots) {
    /* The step has finished with its passages. */
    const MoteBuffer *table = NULL;
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_PASSAGES, table_bytes(slots), &table));
    mote_buffer_bind(table, BINDING_LISTS);
    if (!mote_gpu_has_compute(gpu)) return enter_and_sort(gpu, jobs, slots);
    mote_buffer_zero(table, 0, entries_for(gpu, slots) * sizeof(uint32_t));
    return run(gpu, jobs, slots);
}

MoteStatus mote_parents_follow(MoteGpu *gpu, MoteJobs *jobs, uint32_t slots) { return run(gpu, jobs, slots); }
