/* User data, and the events that say when an instance has finished and when it has gone. */
#include <stdio.h>

#include "cases.h"

/* User data is a word, and each event adds "name:word " to this. */
static char heard[1024];

static void hear(void *user, const MoteEventInfo *event) {
    (void)user;
    size_t length = strlen(heard);
    const char *word = event->user_data ? event->user_data : "null";
    (void)snprintf(heard + length, sizeof heard - length, "%s:%s ", event->name, word);
}

/* Polls, and then compares all that has been heard since the last call. */
static bool has_heard(MoteWorldId world, const char *expected) {
    for (MoteEventInfo event; mote_next_event(world, &event) == MOTE_SUCCESS;) hear(NULL, &event);
    bool is_same = strcmp(heard, expected) == 0;
    if (!is_same) (void)fprintf(stderr, "heard \"%s\"\n", heard);
    heard[0] = '\0';
    return is_same;
}

static MoteWorldId listening_world(MoteEventCallback *callback) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    OK(mote_listen(world, "died", callback, NULL, NULL));
    OK(mote_listen_to_instances(world, MOTE_EVENT_FINISHED, callback, NULL, NULL));
    OK(mote_listen_to_instances(world, MOTE_EVENT_DESTROYED, callback, NULL, NULL));
    return world;
}

static MoteEventCallback *const WAYS[] = {hear, NULL};

static void keeps_user_data(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    int first, second;
    void *found = &first;
    MoteInstanceId instance = spawn(world, "flash.lua", (MoteSpawnDesc){0});
    OK(mote_get_instance_user_data(instance, &found));
    EXPECT(!found);
    instance = spawn(world, "flash.lua", (MoteSpawnDesc){.user_data = &first});
    OK(mote_get_instance_user_data(instance, &found));
    EXPECT(found == &first);
    OK(mote_set_instance_user_data(instance, &second));
    OK(mote_get_instance_user_data(instance, &found));
    EXPECT(found == &second);
    OK(mote_set_instance_user_data(instance, NULL));
    OK(mote_get_instance_user_data(instance, &found));
    EXPECT(!found);
    GIVES(MOTE_ERROR_NULL_POINTER, mote_get_instance_user_data(instance, NULL));
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_listen_to_instances(world, MOTE_EVENT_PARTICLE, NULL, NULL, NULL));
    OK(mote_destroy_world(world));
}

static void tells_no_ending_to_a_program_that_did_not_ask(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    OK(mote_listen(world, "finished", NULL, NULL, NULL));
    OK(mote_listen(world, "destroyed", NULL, NULL, NULL));
    OK(mote_listen(world, "died", NULL, NULL, NULL));
    spawn(world, "flash.lua", (MoteSpawnDesc){.once = true, .user_data = "a"});
    run_frames(world, 20);
    EXPECT(has_heard(world, "died:a "));
    OK(mote_destroy_world(world));
}

static void ends_an_instance_after_its_last_event(void) {
    for (int way = 0; way < 2; way++) {
        MoteWorldId world = listening_world(WAYS[way]);
        spawn(world, "flash.lua", (MoteSpawnDesc){.once = true, .user_data = "a"});
        run_frames(world, 3);
        EXPECT(has_heard(world, ""));
        run_frames(world, 20);
        EXPECT(has_heard(world, "died:a finished:a destroyed:a "));

        /* Its particle dies in the sixth update, and the event is on its way for two more. */
        MoteInstanceId cut_short = spawn(world, "flash.lua", (MoteSpawnDesc){.user_data = "b"});
        run_frames(world, 6);
        OK(mote_destroy_instance(cut_short));
        EXPECT(has_heard(world, ""));
        run_frames(world, 5);
        EXPECT(has_heard(world, "died:b destroyed:b "));
        OK(mote_destroy_world(world));
        EXPECT(!heard[0] && !logged[0]);
    }
}

static void tells_each_finish_of_one_that_stays(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteInstanceId flash = spawn(world, "flash.lua", (MoteSpawnDesc){.user_data = "a"});
    MoteListenerId listener;
    MoteEventInfo event;
    OK(mote_listen_to_instances(world, MOTE_EVENT_FINISHED, NULL, NULL, &listener));
    run_frames(world, 20);
    OK(mote_next_event(world, &event));
    EXPECT(event.kind == MOTE_EVENT_FINISHED && event.instance.bits == flash.bits);
    OK(mote_restart_instance(flash));
    run_frames(world, 20);
    EXPECT(has_heard(world, "finished:a "));
    OK(mote_cancel_listener(listener));
    OK(mote_restart_instance(flash));
    run_frames(world, 20);
    EXPECT(has_heard(world, ""));
    OK(mote_destroy_world(world));
}

static void gives_user_data_back_however_an_instance_ends(void) {
    for (int way = 0; way < 2; way++) {
        MoteWorldId world = listening_world(WAYS[way]);
        OK(mote_destroy_instance(spawn(world, "steady.lua", (MoteSpawnDesc){.user_data = "destroyed"})));
        spawn(world, "stillborn.lua", (MoteSpawnDesc){.user_data = "own"});
        GIVES(MOTE_ERROR_BAD_ARGUMENT,
              mote_spawn(world, "steady.lua", &(MoteSpawnDesc){.user_data = "never", .scale = {NAN}}, NULL));
        OK(mote_set_world_paused(world, true));
        run_frames(world, 1);
        EXPECT(has_heard(world, "destroyed:destroyed destroyed:own "));

        void *bytes, *found;
        size_t size;
        MoteInstanceId restored;
        spawn(world, "steady.lua", (MoteSpawnDesc){.name = "saved", .user_data = "old"});
        OK(mote_save(world, &bytes, &size));
        OK(mote_restore(world, bytes, size));
        mote_free(bytes);
        EXPECT(has_heard(world, "destroyed:old "));
        OK(mote_find_instance(world, "saved", &restored));
        OK(mote_get_instance_user_data(restored, &found));
        EXPECT(!found);

        OK(mote_set_instance_user_data(restored, "new"));
        OK(mote_destroy_world(world));
        EXPECT(strcmp(heard, WAYS[way] ? "destroyed:new " : "") == 0);
        heard[0] = '\0';
    }
}

static void gives_no_freed_user_data_to_a_late_poll(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    OK(mote_listen(world, "died", NULL, NULL, NULL));
    OK(mote_listen_to_instances(world, MOTE_EVENT_DESTROYED, hear, NULL, NULL));
    spawn(world, "flash.lua", (MoteSpawnDesc){.once = true, .user_data = "a"});
    run_frames(world, 20);
    EXPECT(has_heard(world, "destroyed:a died:null "));
    OK(mote_destroy_world(world));
}

static void destroy_the_world(void *world, const MoteEventInfo *event) {
    hear(NULL, event);
    (void)mote_destroy_world(*(MoteWorldId *)world);
}

static void tells_each_end_once_though_a_callback_destroys_the_world(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    OK(mote_listen_to_instances(world, MOTE_EVENT_DESTROYED, destroy_the_world, &world, NULL));
    OK(mote_destroy_instance(spawn(world, "steady.lua", (MoteSpawnDesc){.user_data = "a"})));
    OK(mote_destroy_instance(spawn(world, "steady.lua", (MoteSpawnDesc){.user_data = "b"})));
    spawn(world, "steady.lua", (MoteSpawnDesc){.user_data = "c"});
    (void)mote_update(world, 0.01);
    EXPECT(has_heard(world, "destroyed:a destroyed:b destroyed:c "));
}

static void spawns_within_an_instance(void) {
    MoteWorldId world = listening_world(NULL);
    MoteInstanceId owner = spawn(world, "launcher.lua", (MoteSpawnDesc){.position = {10, 0, 0}, .user_data = "owner"});
    MoteInstanceId part;
    MoteInstanceInfo info;
    MoteSpawnDesc place = {.position = {0, 2, 0}};
    OK(mote_spawn_nested(owner, "shot", &place, &(MoteNestingDesc){.delay = 0.5}, &part));
    OK(mote_get_instance_info(part, &info));
    EXPECT(info.owner.bits == owner.bits && info.position.x == 10 && info.position.y == 2);
    run_frames(world, 25);
    EXPECT(has_heard(world, ""));
    run_frames(world, 25);
    EXPECT(has_heard(world, "died:owner finished:null destroyed:null "));

    place.user_data = "part";
    OK(mote_spawn_nested(owner, "flash.lua", &place, &(MoteNestingDesc){.world_space = true, .lasting = true}, &part));
    run_frames(world, 20);
    OK(mote_get_instance_info(part, &info));
    EXPECT(info.finished && info.position.x == 0 && info.position.y == 2);
    OK(mote_destroy_instance(owner));
    run_frames(world, 3);
    EXPECT(has_heard(world, "died:part finished:part destroyed:part destroyed:owner "));
    owner = spawn(world, "launcher.lua", (MoteSpawnDesc){0});
    GIVES(MOTE_ERROR_LOAD_FAILED, mote_spawn_nested(owner, "missing.lua", NULL, NULL, NULL));
    OK(mote_destroy_world(world));
}

const Case ending_cases[] = {
    CASE(keeps_user_data),
    CASE(tells_no_ending_to_a_program_that_did_not_ask),
    CASE(ends_an_instance_after_its_last_event),
    CASE(tells_each_finish_of_one_that_stays),
    CASE(gives_user_data_back_however_an_instance_ends),
    CASE(gives_no_freed_user_data_to_a_late_poll),
    CASE(tells_each_end_once_though_a_callback_destroys_the_world),
    CASE(spawns_within_an_instance),
    {0},
};
