#include "runtime/scene/paged/stateless.h"

#include "runtime/scene/budget/budget.h"
#include "runtime/gpu/particles/asset_buffer.h"
#include "runtime/gpu/particles/stateless_runs.h"
#include "runtime/scene/emission/history.h"
#include "runtime/scene/paged/instance_data.h"

MoteStatus mote_stateless_begin(MoteWorld *world, const MoteEffect *effect, MoteGroup *group) {
    mote_runs_clear(&group->batch);
    return mote_rows_refresh(world, effect, group);
}

MoteStatus mote_stateless_end(MoteWorld *world, const MoteGroup *group) {
    if (group->batch.run_pages == 0) return MOTE_OK;
    mote_arena_bind(&world->gpu);
    return mote_stream_bind_uniforms(&world->gpu, world->gravity, sizeof world->gravity, UNIFORM_GRAVITY);
}

typedef struct Listing {
    MoteBatch *batch;
    const MoteFrame *frame;
    double clock;
    uint32_t row;
    bool local; /* its pages then have no origin */
    MoteStatus status;
} Listing;

static bool add_run(void *user, MoteBirths births) {
    Listing *listing = user;
    double age = fmax(0, listing->clock - births.time);
    MoteRunRecord run = {
        .frame = births.request ? births.request->frame : *listing->frame,
        .row = listing->row,
        .count = (uint32_t)fmin(births.count, MOTE_MAX_STATELESS + 1.0),
        .id = (uint32_t)fmod(births.id, 4294967296.0),
        .interval = births.count > 1 ? (float)births.interval : 0,
        .seconds = (uint32_t)(int64_t)age,
        .fraction = (float)(age - floor(age)),
    };
    for (int i = 0; births.request && i < 3; i++) run.push[i] = births.request->push[i];
    for (int i = 0; listing->local && i < 3; i++) {
        run.frame.axes[i][3] += (float)run.frame.origin[i];
        run.frame.origin[i] = 0;
    }
    listing->status = mote_runs_add(listing->batch, run);
    return listing->status == MOTE_OK;
}

void mote_stateless_list(const MoteWorld *world, MoteGroup *group, MoteInstance *instance) {
    if (mote_is_overspent(mote_account_of(world, instance))) return;
    const MoteEmitter *emitter = &group->emitters.items[instance->row];
    Listing listing = {
        .batch = &group->batch,
        .frame =
            group->definition->local ? &mote_identity_frame : mote_node_frame(mote_emitter_node(instance, emitter)),
        .clock = emitter->clock,
        .row = instance->row,
        .local = group->definition->local,
    };
    if (mote_history_walk(group->definition, instance, emitter, world->quality, add_run, &listing)) return;
    if (listing.status == MOTE_OK) {
        mote_describe_failure(MOTE_BAD_ARGUMENT, "has a stateless emitter with over %d bursts alive",
                              MOTE_MAX_LIVING_BURSTS);
    }
    mote_effect_note_trouble(instance->effect);
}

MoteStatus mote_stateless_tally(MoteWorld *world, const MoteEffect *effect, MoteGroup *group) {
    MOTE_TRY(mote_stateless_begin(world, effect, group));
    for (MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        if (!instance->dormant) mote_stateless_list(world, group, instance);
    }
    MOTE_TRY(mote_stateless_end(world, group));
    MOTE_TRY(mote_batch_settle(&world->gpu, &group->batch));
    return mote_runs_tally(&world->gpu, &group->batch);
}

static bool stop_at_first(void *user, MoteBirths births) {
    (void)user;
    (void)births;
    return false;
}

bool mote_stateless_has_particles(const MoteGroup *group, const MoteInstance *instance) {
    return !mote_history_walk(group->definition, instance, &group->emitters.items[instance->row], 1, stop_at_first,
                              NULL);
}
