#include "runtime/scene/events.h"

#include "runtime/scene/effect.h"

MoteStatus mote_events_add_sources(MoteWorld *world, const MoteEffect *effect, uint32_t *first) {
    MoteEvents *events = &world->events;
    uint32_t turn = world->frame % MOTE_READBACK_LAG;
    *first = events->sources[turn].count;
    MOTE_TRY(MOTE_RESERVE(events->sources[turn], (size_t)*first + effect->rows.count));
    for (uint32_t row = 0; row < effect->rows.count; row++) {
        const MoteInstance *instance = effect->rows.items[row];
        events->sources[turn].items[events->sources[turn].count++] =
            (MoteEventSource){instance ? instance->handle : (MoteHandle){0}, world->updates};
    }
    return MOTE_OK;
}

MoteStatus mote_events_append(MoteWorld *world, const MoteTriggerBuffer *trigger_buffer) {
    return mote_event_readback_append(&world->gpu, &world->events.event_readbacks[world->frame % MOTE_READBACK_LAG],
                                      trigger_buffer);
}

MoteStatus mote_events_send(MoteWorld *world) {
    return mote_event_readback_send(&world->gpu, &world->events.event_readbacks[world->frame % MOTE_READBACK_LAG]);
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

MoteStatus mote_events_enqueue(MoteWorld *world, MoteEvent event) {
    MOTE_TRY(MOTE_PUSH(world->events.queue, event));
    MoteInstance *instance = mote_handles_find(&world->instances, event.instance);
    if (instance) instance->queued_events++;
    return MOTE_OK;
}

MoteStatus mote_events_collect(MoteWorld *world, uint32_t frame) {
    MoteEvents *events = &world->events;
    MoteArrivedEvents arrived = mote_event_readback_collect(&events->event_readbacks[frame % MOTE_READBACK_LAG]);
    const MoteEventSource *sources = events->sources[frame % MOTE_READBACK_LAG].items;
    events->sources[frame % MOTE_READBACK_LAG].count = 0;
    events->dropped += arrived.dropped;
    MOTE_TRY(MOTE_RESERVE(events->queue, (size_t)events->queue.count + arrived.count));

    for (const MoteGpuEvent *gpu_event = arrived.gpu_events; gpu_event != arrived.gpu_events + arrived.count;
         gpu_event++) {
        MoteEvent event = read_gpu_event(gpu_event);
        event.update = sources[gpu_event->source].update;
        event.instance = sources[gpu_event->source].instance;
        MOTE_TRY(mote_events_enqueue(world, event));
    }
    return MOTE_OK;
}

void mote_events_fall_due(MoteWorld *world) {
    MoteEvents *events = &world->events;
    events->queue.count -= events->due;
    MoteEvent *queue = events->queue.items;
    if (events->due) memmove(queue, queue + events->due, events->queue.count * sizeof *queue);
    uint32_t due = 0;
    for (; due < events->queue.count && world->updates - queue[due].update >= MOTE_READBACK_LAG; due++) {
        MoteInstance *instance = mote_handles_find(&world->instances, queue[due].instance);
        if (instance) instance->queued_events--;
    }
    events->due = due;
}

void mote_events_free(MoteWorld *world) {
    for (int turn = 0; turn < MOTE_READBACK_LAG; turn++) {
        mote_event_readback_free(&world->gpu, &world->events.event_readbacks[turn]);
        MOTE_FREE(world->events.sources[turn]);
    }
    MOTE_FREE(world->events.queue);
}
