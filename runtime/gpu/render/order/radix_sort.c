#include "runtime/gpu/render/order/radix_sort.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared.h"
#include "shaders/layout/draw_list.glsl"
#include "shaders/layout/sort.glsl"

enum { PAIR_BYTES = 2 * sizeof(uint32_t) };

MoteStatus mote_sort_begin(MoteGpu *gpu, MoteSort sort) {
    const MoteBuffer *pairs = NULL;
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_SORT_PAIRS, (size_t)sort.pairs * PAIR_BYTES, &pairs));
    mote_buffer_bind(pairs, BINDING_PAIRS);
    return MOTE_OK;
}

static MoteStatus run_pass(MoteGpu *gpu, MoteSort sort, uint32_t shift) {
    for (MoteKernel kernel = MOTE_KERNEL_SORT_COUNT; kernel <= MOTE_KERNEL_SORT_SCATTER; kernel++) {
        uint32_t tiles = TILES_OF(sort.pairs);
        uint32_t groups = kernel == MOTE_KERNEL_SORT_SUM && tiles > 1 ? GROUP_THREADS : tiles;
        MOTE_TRY(mote_kernel_run(gpu, kernel, (MoteWork){sort.pairs, shift, sort.positions}, groups * GROUP_THREADS));
        mote_gpu_barrier();
    }
    return MOTE_OK;
}

MoteStatus mote_sort_run(MoteGpu *gpu, MoteSort sort) {
    const MoteBuffer *from = &gpu->shared->scratch[MOTE_SCRATCH_SORT_PAIRS].buffer;
    const MoteBuffer *to = NULL;
    const MoteBuffer *tables = NULL;
    size_t table_bytes = TABLE_COUNTS(GROUP_THREADS, TILES_OF(sort.pairs)) * sizeof(uint32_t);
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_SORTED_PAIRS, (size_t)sort.pairs * PAIR_BYTES, &to));
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_SORT_TABLES, table_bytes, &tables));
    mote_buffer_bind(tables, BINDING_TABLES);
    uint32_t group_bits = sort.groups == 1 ? 0 : sort.groups >> DIGIT_BITS ? 2 * DIGIT_BITS : DIGIT_BITS;
    for (uint32_t shift = 0; shift < KEY_BITS + group_bits; shift += DIGIT_BITS) {
        mote_buffer_bind(to, BINDING_SORTED);
        MOTE_TRY(run_pass(gpu, sort, shift));
        const MoteBuffer *sorted = to;
        to = from;
        from = sorted;
        mote_buffer_bind(from, BINDING_PAIRS);
    }
    return MOTE_OK;
}
