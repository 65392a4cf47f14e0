#include "cases.h"

typedef struct Heard {
    MoteWorldId world;
    MoteListenerId listener;
    int count;
} Heard;

static MoteInstanceId emit_probes(MoteWorldId world, double count) {
    MoteInstanceId probe = spawn(world, "probe.lua", (MoteSpawnDesc){0});
    MoteEmitterId emitter;
    OK(mote_get_emitter(probe, 0, &emitter));
    OK(mote_emit(emitter, count, &(MoteEmitDesc){.velocity = {2, 0, 0}}));
    return probe;
}

static void polls_events_in_order(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteInstanceId probe = emit_probes(world, 3);
    MoteEventInfo event;
    OK(mote_listen(world, "died", NULL, NULL, NULL));
    GIVES(MOTE_ERROR_NOT_FOUND, mote_next_event(world, &event));
    run_frames(world, 70);
    for (uint32_t id = 0; id < 3; id++) {
        OK(mote_next_event(world, &event));
        run_frames(world, 1);
        EXPECT(event.kind == MOTE_EVENT_PARTICLE && strcmp(event.name, "died") == 0 && !event.mod);
        EXPECT(event.particle == id && event.instance.bits == probe.bits);
        NEAR(2, event.position.x);
        NEAR(2, event.velocity.x);
    }
    GIVES(MOTE_ERROR_NOT_FOUND, mote_next_event(world, &event));
    OK(mote_destroy_world(world));
}

static void counts_the_events_that_nobody_polls(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteWorldStats stats;
    for (int listeners = 0; listeners < 14; listeners++) OK(mote_listen(world, "died", NULL, NULL, NULL));
    emit_probes(world, 10000);
    OK(mote_advance(world, 1.1));
    OK(mote_get_stats(world, &stats));
    EXPECT(stats.dropped_events == 140000 - 131072);
    OK(mote_destroy_world(world));
}

static void spawn_and_then_cancel(void *user, const MoteEventInfo *event) {
    Heard *heard = user;
    spawn(heard->world, "steady.lua", (MoteSpawnDesc){.name = event->name, .position = event->position});
    GIVES(MOTE_ERROR_BUSY, mote_update(heard->world, 0.1));
    if (++heard->count == 2) OK(mote_cancel_listener(heard->listener));
}

static void takes_calls_from_a_listener(void) {
    Heard heard = {.world = logging_world((MoteWorldDesc){0})};
    MoteInstanceId made;
    MoteInstanceInfo info;
    OK(mote_listen(heard.world, "died", spawn_and_then_cancel, &heard, &heard.listener));
    emit_probes(heard.world, 5);
    run_frames(heard.world, 70);
    EXPECT(heard.count == 2 && !logged[0]);
    OK(mote_find_instance(heard.world, "died", &made));
    OK(mote_get_instance_info(made, &info));
    NEAR(2, info.position.x);
    OK(mote_destroy_world(heard.world));
}

static void destroy_from_listener(void *user, const MoteEventInfo *event) {
    Heard *heard = user;
    heard->count++;
    OK(mote_destroy_world(heard->world));
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_stop_instance(event->instance));
    EXPECT(strcmp(event->name, "died") == 0);
}

static void is_destroyed_by_a_listener(void) {
    Heard heard = {.world = logging_world((MoteWorldDesc){0})};
    OK(mote_listen(heard.world, "died", destroy_from_listener, &heard, NULL));
    emit_probes(heard.world, 5);
    OK(mote_advance(heard.world, 2));
    EXPECT(heard.count == 1);
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_update(heard.world, 0));
}

/* chatty.lua prints as it loads, in `on_start`, and in a task. */
static void destroy_from_log(void *user, MoteLogLevel level, const char *text) {
    Heard *heard = user;
    EXPECT(level == MOTE_LOG_PRINT && text[0]);
    OK(mote_make_node(heard->world, NULL, NULL));
    if (--heard->count == 0) OK(mote_destroy_world(heard->world));
}

static void is_destroyed_by_its_log(void) {
    for (int line = 1; line <= 3; line++) {
        Heard heard = {.count = line};
        OK(mote_make_world(&(MoteWorldDesc){.log = destroy_from_log, .log_user = &heard}, &heard.world));
        GIVES(line == 1 ? MOTE_ERROR_STALE_HANDLE : MOTE_SUCCESS, mote_spawn(heard.world, "chatty.lua", NULL, NULL));
        mote_advance(heard.world, 0.2);
        EXPECT(heard.count == 0);
    }
}

const Case event_cases[] = {
    CASE(polls_events_in_order),       CASE(counts_the_events_that_nobody_polls),
    CASE(takes_calls_from_a_listener), CASE(is_destroyed_by_a_listener),
    CASE(is_destroyed_by_its_log),     {0},
};
