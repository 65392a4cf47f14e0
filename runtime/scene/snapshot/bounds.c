#include "runtime/scene/snapshot/bounds.h"

/* Any bits will do for these numbers, since they are only ever added and compared. */
#define NUMBERS(serializer, field) mote_serialize_bytes(serializer, &(field), sizeof(field))

static void serialize_measured(MoteSerializer *serializer, MoteMeasured *measured) {
    MoteCircumstances *then = &measured->circumstances;
    bool *const flags[] = {&then->is_sampled, &then->is_emitting, &then->has_sources, &then->is_vague};
    for (size_t i = 0; i < MOTE_COUNT(flags); i++) mote_serialize_flag(serializer, flags[i]);
    NUMBERS(serializer, then->position);
    NUMBERS(serializer, then->time);
    NUMBERS(serializer, then->source_low);
    NUMBERS(serializer, then->source_high);
    NUMBERS(serializer, then->least_pull);
    NUMBERS(serializer, then->greatest_pull);
    NUMBERS(serializer, then->life);
    NUMBERS(serializer, then->changes);
    NUMBERS(serializer, measured->origin);
    NUMBERS(serializer, measured->keys);
}

/* A restored instance that sleeps is measured once more, since its effect may have been edited. */
void mote_serialize_bounds(MoteSerializer *serializer, MoteSavedBounds *saved) {
    MoteBounds *bounds = &saved->bounds;
    bool *const flags[] = {&saved->asleep,      &bounds->is_asked,    &bounds->is_known,     &bounds->has_particles,
                           &bounds->is_sampled, &bounds->is_emitting, &bounds->is_unsettled, &bounds->is_spreading};
    for (size_t i = 0; i < MOTE_COUNT(flags); i++) mote_serialize_flag(serializer, flags[i]);
    NUMBERS(serializer, saved->seen);
    NUMBERS(serializer, bounds->anchor);
    NUMBERS(serializer, bounds->low);
    NUMBERS(serializer, bounds->high);
    NUMBERS(serializer, bounds->metres);
    NUMBERS(serializer, bounds->pixels);
    NUMBERS(serializer, bounds->speed);
    NUMBERS(serializer, bounds->changes);
    NUMBERS(serializer, bounds->node_tick);
    NUMBERS(serializer, bounds->measured_changes);
    NUMBERS(serializer, bounds->steady_since);
    NUMBERS(serializer, bounds->snug_since);
    NUMBERS(serializer, bounds->ahead_low);
    NUMBERS(serializer, bounds->ahead_high);
    for (int lag = 0; lag < MOTE_READBACK_LAG; lag++) {
        mote_serialize_flag(serializer, &saved->is_measured[lag]);
        if (saved->is_measured[lag]) serialize_measured(serializer, &saved->measured[lag]);
    }
}

MoteSavedBounds mote_bounds_save(const MoteWorld *world, const MoteInstance *instance) {
    MoteSavedBounds saved = {instance->bounds, instance->asleep, instance->seen};
    for (int lag = 0; lag < MOTE_READBACK_LAG; lag++) {
        if (instance->bounds.places[lag] >= world->measuring[lag].instances.count) continue;
        saved.measured[lag] = world->measuring[lag].instances.items[instance->bounds.places[lag]];
        saved.is_measured[lag] = mote_handles_find(&world->instances, saved.measured[lag].instance) == instance &&
                                 saved.measured[lag].version == instance->bounds.version;
    }
    return saved;
}

MoteStatus mote_bounds_restore(MoteWorld *world, MoteInstance *instance, MoteSerializer *serializer) {
    MoteSavedBounds saved = {0};
    mote_serialize_bounds(serializer, &saved);
    MOTE_TRY(mote_serializer_finish(serializer));
    instance->bounds = saved.bounds;
    instance->asleep = saved.asleep && instance->effect->definition.sleeps;
    instance->seen = saved.seen;
    for (int lag = 0; lag < MOTE_READBACK_LAG; lag++) {
        if (!saved.is_measured[lag]) continue;
        saved.measured[lag].instance = instance->handle;
        instance->bounds.places[lag] = world->measuring[lag].instances.count;
        MOTE_TRY(MOTE_PUSH(world->measuring[lag].instances, saved.measured[lag]));
    }
    return MOTE_OK;
}
