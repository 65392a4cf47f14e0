#include "runtime/scene/paged/stateless.h"

#include "runtime/gpu/particles/stateless_runs.h"
#include "runtime/scene/budget/budget.h"
#include "runtime/scene/emission/emit_data.h"
#include "runtime/scene/emission/history.h"
#include "runtime/scene/paged/instance_data.h"

MoteStatus mote_stateless_begin(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch) {
    mote_runs_clear(&batch->gpu_batch);
    if (world->rows_stale) return mote_rows_refresh(world, effect, batch);
    return mote_rows_need(world, effect, batch);
}

MoteStatus mote_stateless_end(MoteWorld *world, const MoteEmitterBatch *batch) {
    if (batch->gpu_batch.run_pages == 0) return MOTE_OK;
    return mote_stream_bind_uniforms(&world->gpu, world->gravity, sizeof world->gravity, UNIFORM_GRAVITY);
}

typedef struct Listing {
    MoteGpuBatch *gpu_batch;
    const MoteEmitterDefinition *definition;
    const MoteCoordinateFrame *frame;
    double clock;
    uint32_t row;
    bool local; /* its pages then have no origin */
    MoteStatus status;
} Listing;

/* See GIVEN_IN_RUN. */
static MoteStatus add_data(const Listing *listing, const MoteEmitData *data) {
    uint32_t vectors = mote_emit_data_vectors(listing->definition);
    MoteStatelessRun run = {.id = (vectors + GIVEN_IN_RUN - 1) / GIVEN_IN_RUN};
    listing->gpu_batch->has_given_looks |= mote_emit_data_has_looks(data);
    for (uint32_t n = 0; n < vectors; n++) {
        mote_emit_data_write(data, listing->definition, n, run.frame.axes[n % GIVEN_IN_RUN]);
        if ((n + 1) % GIVEN_IN_RUN == 0 || n + 1 == vectors) MOTE_TRY(mote_runs_add(listing->gpu_batch, run));
    }
    return MOTE_OK;
}

static bool add_run(void *user, MotePastBirths births) {
    Listing *listing = user;
    double age = fmax(0, listing->clock - births.time);
    MoteStatelessRun run = {
        .frame = births.queued_emit ? births.queued_emit->frame : *listing->frame,
        .row = listing->row,
        .count = (uint32_t)fmin(births.count, MOTE_MAX_STATELESS + 1.0),
        .id = (uint32_t)fmod(births.id, 4294967296.0),
        .interval = births.count > 1 ? (float)births.interval : 0,
        .seconds = (uint32_t)(int64_t)age,
        .fraction = (float)(age - floor(age)),
    };
    for (int i = 0; births.queued_emit && i < 3; i++) run.extra_velocity[i] = births.queued_emit->extra_velocity[i];
    for (int i = 0; listing->local && i < 3; i++) {
        run.frame.axes[i][3] += (float)run.frame.origin[i];
        run.frame.origin[i] = 0;
    }
    if (run.count == 0) return true;
    uint32_t listed = listing->gpu_batch->runs.count;
    if (births.queued_emit && births.queued_emit->data) listing->status = add_data(listing, births.queued_emit->data);
    if (listing->status == MOTE_OK) listing->status = mote_runs_add(listing->gpu_batch, run);
    if (listing->status != MOTE_OK) listing->gpu_batch->runs.count = listed;
    return listing->status == MOTE_OK;
}

void mote_stateless_list(const MoteWorld *world, MoteEmitterBatch *batch, MoteInstance *instance) {
    if (mote_is_over_budget(mote_budget_of(world, instance))) return;
    const MoteEmitter *emitter = &batch->emitters.items[instance->row];
    Listing listing = {
        .gpu_batch = &batch->gpu_batch,
        .definition = batch->definition,
        .frame =
            batch->definition->local ? &mote_identity_frame : mote_node_frame(mote_emitter_node(instance, emitter)),
        .clock = emitter->clock,
        .row = mote_row_address(&batch->gpu_batch, instance->row),
        .local = batch->definition->local,
    };
    if (mote_history_walk(batch->definition, instance, emitter, mote_quality_of(world, batch->definition), add_run,
                          &listing))
        return;
    if (listing.status == MOTE_OK) {
        mote_describe_failure(MOTE_BAD_ARGUMENT, "has a stateless emitter with over %d bursts alive",
                              MOTE_MAX_LIVING_BURSTS);
    }
    mote_effect_set_pending_error(instance->effect);
}

MoteStatus mote_stateless_count_living(MoteWorld *world, const MoteEffect *effect, MoteEmitterBatch *batch) {
    MOTE_TRY(mote_stateless_begin(world, effect, batch));
    for (MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        mote_counts_clear(&world->shared.counts, batch->emitters.items[instance->row].counters, 1U << COUNTER_LIVING);
        if (!instance->distance_culled) mote_stateless_list(world, batch, instance);
    }
    MOTE_TRY(mote_stateless_end(world, batch));
    if (batch->gpu_batch.run_pages == 0) {
        mote_gpu_batch_free_runs(&world->gpu, &batch->gpu_batch);
        return MOTE_OK;
    }
    MOTE_TRY(mote_shared_bind(&world->gpu));
    return mote_runs_count_living(&world->gpu, &batch->gpu_batch);
}

static bool stop_at_first(void *user, MotePastBirths births) {
    (void)user;
    (void)births;
    return false;
}

bool mote_stateless_has_particles(const MoteEmitterBatch *batch, const MoteInstance *instance) {
    return !mote_history_walk(batch->definition, instance, &batch->emitters.items[instance->row], 1, stop_at_first,
                              NULL);
}
