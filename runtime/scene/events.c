#include "runtime/scene/events.h"

#include "runtime/scene/effect.h"

MoteStatus mote_events_post(MoteWorld *world, const MoteEffect *effect, const MoteOutbox *outbox) {
    MoteEvents *events = &world->events;
    uint32_t turn = world->frame % MOTE_REPORT_LAG;
    uint32_t posts = events->posts[turn].count;
    uint32_t first = posts ? events->posts[turn].items[posts - 1].end_sender : 0;
    MOTE_TRY(MOTE_PUSH(events->posts[turn], ((MotePost){effect->handle, first + effect->rows.count, world->updates})));
    return mote_mailbox_post(&world->gpu, &events->mailboxes[turn], outbox, first);
}

MoteStatus mote_events_send(MoteWorld *world) {
    return mote_mailbox_send(&world->gpu, &world->events.mailboxes[world->frame % MOTE_REPORT_LAG]);
}

static MoteInstance *if_it_sent(MoteInstance *instance, uint32_t frame) {
    return instance && !mote_is_before(frame, instance->first_frame) ? instance : NULL;
}

static MoteEvent read_letter(const MoteLetter *letter) {
    MoteEvent event = {.value = letter->value, .name = letter->name, .id = letter->id};
    for (int i = 0; i < 3; i++) {
        event.position[i] = letter->origin[i] + (double)letter->position[i];
        event.velocity[i] = letter->velocity[i];
        event.normal[i] = letter->normal[i];
    }
    return event;
}

MoteStatus mote_events_collect(MoteWorld *world, uint32_t frame) {
    MoteEvents *events = &world->events;
    MoteMail mail = mote_mailbox_collect(&events->mailboxes[frame % MOTE_REPORT_LAG]);
    const MotePost *post = events->posts[frame % MOTE_REPORT_LAG].items;
    events->posts[frame % MOTE_REPORT_LAG].count = 0;
    events->dropped += mail.dropped;
    MOTE_TRY(MOTE_RESERVE(events->queue, (size_t)events->queue.count + mail.count));

    uint32_t first = 0;
    for (const MoteLetter *letter = mail.letters; letter != mail.letters + mail.count; letter++) {
        for (; letter->sender >= post->end_sender; post++) first = post->end_sender;
        const MoteEffect *effect = mote_handles_find(&world->effect_handles, post->effect);
        uint32_t row = letter->sender - first;
        MoteInstance *instance = effect && row < effect->rows.count ? if_it_sent(effect->rows.items[row], frame) : NULL;
        if (!instance) continue;
        MoteEvent *event = &events->queue.items[events->queue.count++];
        *event = read_letter(letter);
        event->frame = frame;
        event->update = post->update;
        event->instance = instance->handle;
        instance->queued_events++;
    }
    return MOTE_OK;
}

void mote_events_fall_due(MoteWorld *world) {
    MoteEvents *events = &world->events;
    uint32_t read = events->due;
    uint32_t due = 0;
    for (; read < events->queue.count && world->updates - events->queue.items[read].update >= MOTE_REPORT_LAG; read++) {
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
    for (int turn = 0; turn < MOTE_REPORT_LAG; turn++) {
        mote_mailbox_free(&world->gpu, &world->events.mailboxes[turn]);
        MOTE_FREE(world->events.posts[turn]);
    }
    MOTE_FREE(world->events.queue);
}
