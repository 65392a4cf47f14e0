#include "runtime/scene/events.h"

#include "runtime/scene/effect.h"

MoteStatus mote_events_add_sources(MoteWorld *world, const MoteEffect *effect, uint32_t *first) {
    MoteEvents *events = &world->events;
    uint32_t turn = world->frame % MOTE_READBACK_LAG;
    uint32_t appends = events->appends[turn].count;
    *first = appends ? events->appends[turn].items[appends - 1].end_source : 0;
    return MOTE_PUSH(events->appends[turn],
                     ((MoteEventAppend){effect->handle, *first + effect->rows.count, world->updates}));
}

MoteStatus mote_events_append(MoteWorld *world, const MoteTriggerBuffer *trigger_buffer) {
    return mote_event_readback_append(&world->gpu, &world->events.event_readbacks[world->frame % MOTE_READBACK_LAG],
                                      trigger_buffer);
}

MoteStatus mote_events_send(MoteWorld *world) {
    return mote_event_readback_send(&world->gpu, &world->events.event_readbacks[world->frame % MOTE_READBACK_LAG]);
}

static MoteInstance *if_it_sent(MoteInstance *instance, uint32_t frame) {
    return instance && !mote_is_before(frame, instance->first_frame) ? instance : NULL;
}

static MoteEvent read_gpu_event(const MoteGpuEvent *gpu_event) {
    MoteEvent event = {.value = gpu_event->value, .name = gpu_event->name, .id = gpu_event->id};
    for (int i = 0; i < 3; i++) {
        event.position[i] = gpu_event->origin[i] + (double)gpu_event->position[i];
        event.velocity[i] = gpu_event->velocity[i];
        event.normal[i] = gpu_event->normal[i];
    }
    return event;
}

MoteStatus mote_events_collect(MoteWorld *world, uint32_t frame) {
    MoteEvents *events = &world->events;
    MoteArrivedEvents arrived = mote_event_readback_collect(&events->event_readbacks[frame % MOTE_READBACK_LAG]);
    const MoteEventAppend *append = events->appends[frame % MOTE_READBACK_LAG].items;
    events->appends[frame % MOTE_READBACK_LAG].count = 0;
    events->dropped += arrived.dropped;
    MOTE_TRY(MOTE_RESERVE(events->queue, (size_t)events->queue.count + arrived.count));

    uint32_t first = 0;
    for (const MoteGpuEvent *gpu_event = arrived.gpu_events; gpu_event != arrived.gpu_events + arrived.count;
         gpu_event++) {
        for (; gpu_event->source >= append->end_source; append++) first = append->end_source;
        const MoteEffect *effect = mote_handles_find(&world->effect_handles, append->effect);
        uint32_t row = gpu_event->source - first;
        MoteInstance *instance = effect && row < effect->rows.count ? if_it_sent(effect->rows.items[row], frame) : NULL;
        if (!instance) continue;
        MoteEvent *event = &events->queue.items[events->queue.count++];
        *event = read_gpu_event(gpu_event);
        event->frame = frame;
        event->update = append->update;
        event->instance = instance->handle;
        instance->queued_events++;
    }
    return MOTE_OK;
}

void mote_events_fall_due(MoteWorld *world) {
    MoteEvents *events = &world->events;
    uint32_t read = events->due;
    uint32_t due = 0;
    for (; read < events->queue.count && world->updates - events->queue.items[read].update >= MOTE_READBACK_LAG;
         read++) {
        const MoteEvent *event = &events->queue.items[read];
        MoteInstance *instance = mote_handles_find(&world->instances, event->instance);
        if (instance) instance->queued_events--;
        if (!if_it_sent(instance, event->frame)) continue;
        if (due != read) events->queue.items[due] = *event;
        due++;
    }
    uint32_t later = events->queue.count - read;
    if (later) memmove(events->queue.items + due, events->queue.items + read, later * sizeof(MoteEvent));
    events->queue.count = due + later;
    events->due = due;
}

void mote_events_free(MoteWorld *world) {
    for (int turn = 0; turn < MOTE_READBACK_LAG; turn++) {
        mote_event_readback_free(&world->gpu, &world->events.event_readbacks[turn]);
        MOTE_FREE(world->events.appends[turn]);
    }
    MOTE_FREE(world->events.queue);
}
