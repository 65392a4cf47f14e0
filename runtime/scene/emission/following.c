#include "runtime/scene/emission/following.h"

#include "runtime/gpu/particles/parents.h"
#include "runtime/scene/paged/child_state.h"

static double count_parents(const MoteEffect *effect) {
    double pages = 0;
    for (const MoteEmitterBatch *batch = effect->batches; batch->definition; batch++) {
        for (uint32_t row = 0; row < effect->rows.count && batch->definition->is_followed; row++)
            pages += mote_emitter_pages(&batch->emitters.items[row]);
    }
    return pages * PAGE_SLOTS;
}

/* Lists the children that have this many followed ancestors, or the parents that have fewer. */
static MoteStatus list_pages(MoteWorld *world, const MoteEffect *effect, uint32_t depth, MoteKernel kernel) {
    mote_jobs_empty(&world->page_jobs);
    for (MoteEmitterBatch *batch = effect->batches; batch->definition; batch++) {
        const MoteEmitterDefinition *definition = batch->definition;
        bool is_parent = definition->is_followed && definition->follow_depth < depth;
        if (kernel == MOTE_KERNEL_FOLLOW ? definition->follow_depth != depth : !is_parent) continue;
        for (uint32_t row = 0; row < effect->rows.count; row++) {
            MotePageJob job = {0, mote_row_address(&batch->gpu_batch, row), row + 1, definition->name_hash | 1};
            MOTE_FOR_PAGES(batch, &batch->emitters.items[row], walk) {
                job.page = walk.page;
                MOTE_TRY(mote_jobs_add_page(&world->page_jobs, &batch->gpu_batch, kernel, job));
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
    if (!mote_parents_fit(gpu, parents)) {
        mote_describe_failure(MOTE_BAD_ARGUMENT, "has too many particles that children follow: %.0f", parents);
        mote_effect_set_pending_error(effect);
        return MOTE_OK;
    }
    uint32_t generations = 0;
    for (const MoteEmitterBatch *batch = effect->batches; batch->definition; batch++)
        generations = MOTE_MAX(generations, batch->definition->follow_depth);
    for (uint32_t depth = 1; depth <= generations; depth++) {
        MOTE_TRY(list_pages(world, effect, depth, MOTE_KERNEL_ENTER_PARENTS));
        MOTE_TRY(mote_parents_enter(gpu, &world->page_jobs, (uint32_t)parents));
        MOTE_TRY(list_pages(world, effect, depth, MOTE_KERNEL_FOLLOW));
        MOTE_TRY(mote_parents_follow(gpu, &world->page_jobs, (uint32_t)parents));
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
