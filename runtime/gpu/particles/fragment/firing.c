#include "runtime/gpu/particles/fragment/firing.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared.h"

/* See shaders/backends/fragment/passes/sum_triggers.frag. The totals last from the first positions to the last. */
static MoteStatus sum_tallies(MoteGpu *gpu, const MoteTriggerBuffer *trigger_buffer, uint32_t first, uint32_t end) {
    uint32_t channels = trigger_buffer->layout.channels;
    size_t bytes = (size_t)trigger_buffer->layout.positions * channels * sizeof(vec4);
    const MoteBuffer *positions = NULL;
    const MoteBuffer *blocks = NULL;
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_SORT_PAIRS, bytes, &positions));
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_SORTED_PAIRS, bytes / SUMMED_BLOCK + sizeof(vec4), &blocks));
    mote_buffer_bind(positions, BINDING_SLOTS);
    mote_buffer_bind(blocks, BINDING_COLUMNS);
    MOTE_TRY(
        mote_pass_fill(gpu, (MotePassDraw){MOTE_PASS_SUM_TRIGGERS, positions, {0}}, first * channels, end * channels));
    MOTE_TRY(mote_pass_fill(gpu, (MotePassDraw){MOTE_PASS_SUM_TRIGGERS, blocks, {1}}, first / SUMMED_BLOCK * channels,
                            end / SUMMED_BLOCK * channels));
    return mote_pass_fill(gpu, (MotePassDraw){MOTE_PASS_SUM_TRIGGERS, &trigger_buffer->sums, {2}}, first * channels,
                          (end + 1) * channels);
}

static MoteStatus write_records(MoteGpu *gpu, const MoteJobGroup *group, MoteWork work, void *trigger_buffer) {
    (void)group;
    const MoteTriggerBuffer *buffer = trigger_buffer;
    return mote_pass_draw_spans(gpu, (MotePassDraw){MOTE_PASS_WRITE_RECORDS, &buffer->records, work},
                                work.x * buffer->layout.channels);
}

MoteStatus mote_fire_as_fragments(MoteGpu *gpu, MoteJobs *triggers, const MoteTriggerBuffer *trigger_buffer,
                                  uint32_t first, bool changes_columns) {
    uint32_t end = MOTE_MIN(first + PASSAGE_PAGES, trigger_buffer->layout.positions);
    if (first == end) return MOTE_OK;
    size_t bytes = (size_t)(end - first) * PAGE_SLOTS * TALLY_VECTORS * sizeof(vec4);
    const MoteBuffer *tallies = NULL;
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_MARKS, bytes, &tallies));
    mote_buffer_zero(tallies, 0, bytes);
    mote_buffer_bind(tallies, BINDING_RECORDS);

    MoteDispatch counting = {.binding = BINDING_JOBS, .first = first, .positions = PASSAGE_PAGES, .skips_first = true};
    MOTE_TRY(mote_jobs_run(gpu, triggers, counting));
    MOTE_TRY(sum_tallies(gpu, trigger_buffer, first, end));

    MoteDispatch writing = {.binding = BINDING_JOBS, .z = true, first, PASSAGE_PAGES, .skips_second = true};
    MoteDispatch recording = writing;
    recording.draw = write_records;
    recording.user = (void *)trigger_buffer;
    MOTE_TRY(mote_jobs_run(gpu, triggers, recording));
    return changes_columns ? mote_jobs_run(gpu, triggers, writing) : MOTE_OK;
}
