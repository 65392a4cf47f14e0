#include "runtime/gpu/particles/counts.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/gl/stream.h"
#include "runtime/gpu/particles/fragment/passes.h"

enum { ALL_COUNTERS = (1 << COUNTER_WORDS) - 1 };

MoteStatus mote_counts_take(MoteCounts *counts, uint32_t *number) {
    if (counts->unused.count) {
        *number = counts->unused.items[--counts->unused.count];
        return MOTE_OK;
    }
    uint32_t end = MOTE_MAX(counts->end, 1U) + 1;
    MOTE_TRY(MOTE_RESERVE(counts->unused, end));
    MOTE_TRY(MOTE_RESERVE(counts->to_clear, end));
    MOTE_TRY(MOTE_RESERVE(counts->clears, end));
    counts->end = end;
    *number = end - 1;
    return MOTE_OK;
}

void mote_counts_clear(MoteCounts *counts, uint32_t number, uint32_t mask) {
    if (number == 0) return;
    if (!counts->to_clear.items[number]) counts->clears.items[counts->clears.count++] = number;
    counts->to_clear.items[number] |= (uint8_t)mask;
}

void mote_counts_give_back(MoteGpu *gpu, MoteCounts *counts, uint32_t number) {
    if (number == 0) return;
    mote_counts_clear(counts, number, ALL_COUNTERS);
    counts->unused.items[counts->unused.count++] = number;
    if (counts->unused.count + 1 < counts->end) return;
    mote_buffer_free(gpu, &counts->buffer);
    mote_buffer_free(gpu, &counts->tallies);
    counts->has_tallies = false;
    MOTE_FREE(counts->unused);
    MOTE_FREE(counts->to_clear);
    MOTE_FREE(counts->clears);
    MOTE_FREE(counts->awaited);
    counts->end = 0;
}

static MoteStatus grow(MoteGpu *gpu, MoteCounts *counts) {
    MoteBuffer grown = {0};
    MOTE_TRY(mote_buffer_resize(gpu, &grown, 4 * (size_t)counts->end * MOTE_COUNTER_SET_BYTES));
    mote_buffer_copy(&counts->buffer, 0, &grown, 0, counts->buffer.bytes / 2);
    mote_buffer_free(gpu, &counts->buffer);
    counts->buffer = grown;
    return MOTE_OK;
}

static MoteStatus run_clears(MoteGpu *gpu, MoteCounts *counts) {
    uint32_t count = counts->clears.count;
    for (uint32_t *job = counts->clears.items; job < counts->clears.items + count; job++) {
        uint8_t mask = counts->to_clear.items[*job];
        counts->to_clear.items[*job] = 0;
        *job = *job << COUNTER_WORDS | mask;
    }
    counts->clears.count = 0;
    MOTE_TRY(mote_stream_bind(gpu, counts->clears.items, count * sizeof(uint32_t), BINDING_JOBS));
    mote_gpu_barrier();
    MOTE_TRY(mote_kernel_run(gpu, MOTE_KERNEL_CLEAR_COUNTS, (MoteWork){count}, count));
    mote_gpu_barrier();
    return MOTE_OK;
}

MoteStatus mote_counts_open_tallies(MoteGpu *gpu, MoteCounts *counts, const MoteBuffer **tallies) {
    uint32_t sets = (uint32_t)(counts->buffer.bytes / 2 / MOTE_COUNTER_SET_BYTES);
    if (!counts->has_tallies) MOTE_TRY(mote_floats_reset(gpu, &counts->tallies, MOTE_MAX(sets, 1U), 0));
    counts->has_tallies = true;
    *tallies = &counts->tallies;
    return MOTE_OK;
}

static MoteStatus add_tallies(MoteGpu *gpu, MoteCounts *counts) {
    uint32_t sets = (uint32_t)MOTE_MIN(counts->end, counts->buffer.bytes / 2 / MOTE_COUNTER_SET_BYTES);
    counts->has_tallies = false;
    mote_buffer_bind(&counts->buffer, BINDING_COUNTS);
    mote_buffer_bind(&gpu->dropped, BINDING_JOBS);
    mote_bind_texture(UNIT_OUTPUTS, GL_TEXTURE_2D, counts->tallies.name);
    return mote_kernel_run(gpu, MOTE_KERNEL_ADD_TALLIES, (MoteWork){sets}, sets);
}

MoteStatus mote_counts_bind(MoteGpu *gpu, MoteCounts *counts) {
    if (counts->has_tallies) MOTE_TRY(add_tallies(gpu, counts));
    if (2 * (size_t)counts->end * MOTE_COUNTER_SET_BYTES > counts->buffer.bytes) MOTE_TRY(grow(gpu, counts));
    mote_buffer_bind(&counts->buffer, BINDING_COUNTS);
    return counts->clears.count ? run_clears(gpu, counts) : MOTE_OK;
}

MoteStatus mote_counts_keep(MoteGpu *gpu, MoteCounts *counts) {
    if (!mote_gpu_has_compute(gpu)) return mote_counts_bind(gpu, counts);
    mote_buffer_copy(&counts->buffer, 0, &counts->buffer, counts->buffer.bytes / 2,
                     (size_t)counts->end * MOTE_COUNTER_SET_BYTES);
    return MOTE_OK;
}

MoteStatus mote_counts_read(MoteGpu *gpu, MoteCounts *counts, uint32_t number, uint32_t counters[COUNTER_WORDS]) {
    memset(counters, 0, MOTE_COUNTER_SET_BYTES);
    if (number == 0) return MOTE_OK;
    MOTE_TRY(mote_counts_bind(gpu, counts));
    mote_gpu_barrier();
    mote_buffer_read(&counts->buffer, (size_t)number * MOTE_COUNTER_SET_BYTES, counters, MOTE_COUNTER_SET_BYTES);
    return MOTE_OK;
}

MoteStatus mote_counts_await(MoteGpu *gpu, MoteCounts *counts) {
    MOTE_TRY(MOTE_RESERVE(counts->awaited, (size_t)counts->end * COUNTER_WORDS));
    MOTE_TRY(mote_counts_bind(gpu, counts));
    mote_gpu_barrier();
    mote_buffer_read(&counts->buffer, 0, counts->awaited.items, (size_t)counts->end * MOTE_COUNTER_SET_BYTES);
    return MOTE_OK;
}
