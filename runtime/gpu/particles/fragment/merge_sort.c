#include "runtime/gpu/particles/fragment/merge_sort.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared.h"
#include "shaders/layout/draw_list.glsl"

MoteStatus mote_merge_sort_begin(MoteGpu *gpu, uint32_t pairs, const MoteBuffer **buffer) {
    return mote_shared_scratch(gpu, MOTE_SCRATCH_SORT_PAIRS, pairs * sizeof(vec4), buffer);
}

MoteStatus mote_merge_sort_run(MoteGpu *gpu, MoteMergeSort sort, const MoteBuffer **sorted) {
    const MoteBuffer *from = &gpu->shared->scratch[MOTE_SCRATCH_SORT_PAIRS].buffer;
    MotePassDraw draw = {MOTE_PASS_MERGE_SORT, .work = {sort.pairs, 1, sort.wanted}};
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_SORTED_PAIRS, sort.pairs * sizeof(vec4), &draw.target));
    mote_buffer_bind(from, BINDING_PAIRS);
    for (; draw.work.y < sort.longest; draw.work.y *= 2) {
        MOTE_TRY(mote_pass_fill(gpu, draw, 0, sort.pairs));
        const MoteBuffer *merged = draw.target;
        draw.target = from;
        from = merged;
        mote_buffer_bind(from, BINDING_PAIRS);
    }
    if (sorted) *sorted = from;
    return MOTE_OK;
}
