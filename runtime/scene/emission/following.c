#include "runtime/scene/emission/following.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/scene/paged/child_state.h"

/* As in shaders/simulate/children/follow.comp. */
enum { ENTERS_PARENTS, MOVES_CHILDREN };
enum { ENTRY_BYTES = 9 * sizeof(uint32_t) };

/* The most slots that one effect's followed emitters may have. Their table then fits a storage block of 128 MiB. */
enum { MOST_PARENTS = 1 << 21 };

/* Its table is at most three quarters full. */
static uint32_t entries_for(double parents) { return (uint32_t)(parents * 4 / 3) + 1; }

static double count_parents(const MoteEffect *effect) {
    double pages = 0;
    for (const MoteEmitterBatch *batch = effect->batches; batch->definition; batch++) {
        for (uint32_t row = 0; row < effect->rows.count && batch->definition->is_followed; row++)
            pages += mote_emitter_pages(&batch->emitters.items[row]);
    }
    return pages * PAGE_SLOTS;
}

/* Lists the parents that have this many followed ancestors, or the children that have one more. */
static MoteStatus list_pass(MoteWorld *world, const MoteEffect *effect, uint32_t depth, uint32_t pass) {
    mote_jobs_empty(&world->page_jobs);
    for (MoteEmitterBatch *batch = effect->batches; batch->definition; batch++) {
        const MoteEmitterDefinition *definition = batch->definition;
        if (definition->follow_depth != depth + pass || (pass == ENTERS_PARENTS && !definition->is_followed)) continue;
        for (uint32_t row = 0; row < effect->rows.count; row++) {
            MotePageJob job = {0, mote_row_address(&batch->gpu_batch, row), row + 1, definition->name_hash | 1};
            MOTE_FOR_PAGES(batch, &batch->emitters.items[row], walk) {
                job.page = walk.page;
                MOTE_TRY(mote_jobs_add_page(&world->page_jobs, &batch->gpu_batch, MOTE_KERNEL_FOLLOW, job));
            }
        }
    }
    return MOTE_OK;
}

/* Each generation is entered in the table after it has moved, so its own followers come all the way. */
static MoteStatus follow_in(MoteWorld *world, MoteEffect *effect) {
    MoteGpu *gpu = &world->gpu;
    double parents = count_parents(effect);
    if (parents == 0) return MOTE_OK;
    if (parents > MOST_PARENTS || (uint64_t)entries_for(parents) * ENTRY_BYTES > gpu->context.block_bytes) {
        mote_describe_failure(MOTE_BAD_ARGUMENT, "has too many particles that children follow: %.0f", parents);
        mote_effect_set_pending_error(effect);
        return MOTE_OK;
    }
    /* The step has finished with its passages. */
    const MoteBuffer *table = NULL;
    uint32_t entries = entries_for(parents);
    MOTE_TRY(mote_shared_scratch(gpu, MOTE_SCRATCH_PASSAGES, (size_t)entries * ENTRY_BYTES, &table));
    mote_buffer_zero(table, 0, entries * sizeof(uint32_t));
    mote_buffer_bind(table, BINDING_LISTS);

    uint32_t generations = 0;
    for (const MoteEmitterBatch *batch = effect->batches; batch->definition; batch++)
        generations = MOTE_MAX(generations, batch->definition->follow_depth);
    for (uint32_t depth = 0; depth < generations; depth++) {
        for (uint32_t pass = ENTERS_PARENTS; pass <= MOVES_CHILDREN; pass++) {
            MOTE_TRY(list_pass(world, effect, depth, pass));
            MOTE_TRY(mote_jobs_run(gpu, &world->page_jobs,
                                   (MoteDispatch){.binding = BINDING_JOBS, .z = entries << 1 | pass}));
            mote_gpu_barrier();
        }
    }
    return MOTE_OK;
}

MoteStatus mote_follow_parents(MoteWorld *world) {
    const MoteEffect *done = NULL;
    for (uint32_t i = 0; i < world->stepping.count; i++) {
        const MoteSteppingBatch *stepping = &world->stepping.items[i];
        if (stepping->effect == done || stepping->late_rows || !stepping->batch->definition->is_followed) continue;
        done = stepping->effect;
        MOTE_TRY(follow_in(world, stepping->effect));
    }
    return MOTE_OK;
}
