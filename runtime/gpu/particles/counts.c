#include "runtime/gpu/particles/counts.h"

#include "runtime/gpu/gl/buffer.h"

static MoteStatus grow(MoteGpu *gpu, MoteCounts *counts, uint32_t rows) {
    MoteCounts grown = {.rows = rows};
    MOTE_TRY(mote_buffer_resize(gpu, &grown.buffer, mote_count_offset(&grown, COUNTER_COUNT, 0)));
    if (counts->buffer.name) mote_buffer_copy(&counts->buffer, 0, &grown.buffer, 0, sizeof(uint32_t));
    for (uint32_t counter = 0; counter < COUNTER_COUNT; counter++) {
        mote_buffer_copy(&counts->buffer, mote_count_offset(counts, counter, 0), &grown.buffer,
                         mote_count_offset(&grown, counter, 0), counts->rows * sizeof(uint32_t));
    }
    mote_buffer_free(gpu, &counts->buffer);
    counts->buffer = grown.buffer;
    counts->rows = rows;
    return MOTE_OK;
}

MoteStatus mote_counts_bind(MoteGpu *gpu, MoteCounts *counts, uint32_t rows) {
    if (rows > counts->rows) MOTE_TRY(grow(gpu, counts, 2 * rows));
    mote_buffer_bind(&counts->buffer, BINDING_COUNTS);
    return MOTE_OK;
}

void mote_counts_clear_fault(const MoteCounts *counts) {
    if (counts->buffer.name) mote_buffer_zero(&counts->buffer, 0, sizeof(uint32_t));
}

static int ascending(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void zero_rows(const MoteCounts *counts, MoteRowList *list, uint32_t first_counter, uint32_t last_counter) {
    uint32_t *rows = list->items;
    if (list->count > 1) qsort(rows, list->count, sizeof *rows, ascending);
    while (list->count && rows[list->count - 1] >= counts->rows) list->count--;
    for (uint32_t first = 0, last = 0; first < list->count; first = ++last) {
        while (last + 1 < list->count && rows[last + 1] <= rows[last] + 1) last++;
        for (uint32_t counter = first_counter; counter <= last_counter; counter++) {
            mote_buffer_zero(&counts->buffer, mote_count_offset(counts, counter, rows[first]),
                             (rows[last] - rows[first] + 1) * sizeof *rows);
        }
    }
    list->count = 0;
}

void mote_counts_flush(MoteCounts *counts) {
    zero_rows(counts, &counts->emptied, COUNTER_LIVING, COUNTER_LIVING);
    zero_rows(counts, &counts->child_resets, COUNTER_CURSOR, COUNTER_CHILDREN);
}

void mote_counts_release(MoteGpu *gpu, MoteCounts *counts) {
    mote_buffer_free(gpu, &counts->buffer);
    counts->rows = counts->emptied.count = counts->child_resets.count = 0;
}
