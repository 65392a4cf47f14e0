#include <lauxlib.h>
#include <lualib.h>
#include <unistd.h>

#include "cases.h"

/* No loaded machine may turn a mod off. */
static const MoteModBudget PATIENT = {.time = 10, .load_time = 10, .total_time = 10};

static MoteWorldId modded_world(MoteWorldDesc desc) {
    MoteWorldId world = logging_world(desc);
    OK(mote_mount(world, "base", "effects"));
    OK(mote_load_mods(world, "mods", &PATIENT));
    return world;
}

static size_t burst_of(MoteWorldId world, const char *effect) {
    MoteInstanceId fx = spawn(world, effect, (MoteSpawnDesc){0});
    run_frames(world, 1);
    return count_particles(fx);
}

static const MoteModInfo *find_mod(MoteWorldId world, const char *name) {
    const MoteModInfo *mods;
    size_t count;
    OK(mote_get_mods(world, &mods, &count));
    while (count > 0 && strcmp(mods[count - 1].name, name) != 0) count--;
    EXPECT(count > 0);
    return &mods[count - 1];
}

static void try_mods(MoteWorldId world) {
    EXPECT(strstr(logged, "1 [more] loaded\n") && strstr(logged, "0 mods/broken/mod.lua:3: "));
    const MoteModInfo *mod = find_mod(world, "more");
    EXPECT(mod->enabled && !mod->error && strcmp(mod->version, "1.2") == 0 && mod->conflict_count == 0);
    mod = find_mod(world, "broken");
    EXPECT(!mod->enabled && strstr(mod->error, "mod.lua:3"));
    EXPECT(burst_of(world, "base:puff") == 9 && burst_of(world, "more:own") == 4);
    OK(mote_unload_mod(world, "more"));
    EXPECT(burst_of(world, "base:puff") == 2);
    GIVES(MOTE_ERROR_LOAD_FAILED, mote_spawn(world, "more:own", NULL, NULL));
    OK(mote_load_mod(world, "more"));
    EXPECT(burst_of(world, "base:puff") == 9);

    GIVES(MOTE_ERROR_LOAD_FAILED, mote_load_mod(world, "broken"));
    SAID("mod.lua:3");
    GIVES(MOTE_ERROR_NOT_FOUND, mote_unload_mod(world, "mroe"));
    GIVES(MOTE_ERROR_LOAD_FAILED, mote_load_mods(world, "nowhere", NULL));
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_load_mods(world, "rivals", &(MoteModBudget){.time = -1}));
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_load_mods(world, "rivals", &(MoteModBudget){.total_time = -1}));
    OK(mote_load_mods(world, "rivals", &PATIENT));
    mod = find_mod(world, "a");
    EXPECT(mod->conflict_count == 1 && strstr(mod->conflicts[0], "base:puff"));
    OK(mote_destroy_world(world));
}

static void loads_and_unloads_mods(void) {
    EXPECT(chdir("first") == 0);
    try_mods(modded_world((MoteWorldDesc){0}));
}

static void loads_mods_from_an_archive_into_the_games_lua(void) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    try_mods(modded_world((MoteWorldDesc){.files = reader_under("first"), .lua_state = L}));
    lua_close(L);
}

static void reloads_a_mod_from_an_archive(void) {
    MoteWorldId world = modded_world((MoteWorldDesc){.files = reader_under("first")});
    write_file("first/mods/more/amount.lua", "return 13");
    OK(mote_reload(world, NULL));
    EXPECT(burst_of(world, "base:puff") == 13);
    OK(mote_destroy_world(world));
}

static void hears_a_signal_sent_back(void) {
    MoteWorldId world = modded_world((MoteWorldDesc){.files = reader_under("first")});
    MoteValues list = MOTE_VALUES(mote_number(NULL, 1.5), mote_string(NULL, "%s"));
    MoteEventInfo event;
    OK(mote_listen(world, "echo", NULL, NULL, NULL));
    OK(mote_signal(world, "echo",
                   MOTE_VALUES(mote_boolean("won", false), mote_vector("at", 1, 2, 3),
                               mote_color("paint", 0, 0.5, 1, 1), mote_rotation("turn", (MoteQuaternion){0, 1, 0, 0}),
                               mote_table("list", list))));
    OK(mote_next_event(world, &event));
    EXPECT(event.kind == MOTE_EVENT_MESSAGE && strcmp(event.name, "echo") == 0 && strcmp(event.mod, "more") == 0);
    EXPECT(event.data.count == 6 && !mote_find_value(event.data, "at", MOTE_TYPE_NUMBER));
    EXPECT(!mote_find_value(event.data, "won", MOTE_TYPE_BOOLEAN)->as.boolean);
    EXPECT(mote_find_value(event.data, "at", MOTE_TYPE_VECTOR)->as.vector.z == 3);
    EXPECT(mote_find_value(event.data, "paint", MOTE_TYPE_COLOR)->as.color.g == 0.5);
    EXPECT(mote_find_value(event.data, "turn", MOTE_TYPE_ROTATION)->as.rotation.y == 1);
    list = mote_find_value(event.data, "twice", MOTE_TYPE_TABLE)->as.table;
    EXPECT(list.count == 2 && !list.items[0].name && list.items[0].as.number == 1.5);
    EXPECT(strcmp(list.items[1].as.string, "%s") == 0);
    OK(mote_destroy_world(world));
}

static void destroy_on_message(void *world, const MoteEventInfo *event) {
    EXPECT(event->data.count > 0);
    OK(mote_destroy_world(*(MoteWorldId *)world));
}

static void destroy_on_print(void *world, MoteLogLevel level, const char *text) {
    if (level == MOTE_LOG_PRINT && text[0] == '[') OK(mote_destroy_world(*(MoteWorldId *)world));
}

static void is_destroyed_from_within_a_mod(void) {
    MoteWorldId world = modded_world((MoteWorldDesc){.files = reader_under("first")});
    OK(mote_listen(world, "echo", destroy_on_message, &world, NULL));
    OK(mote_signal(world, "echo", MOTE_VALUES(mote_number("n", 1))));
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_update(world, 0));

    OK(mote_make_world(&(MoteWorldDesc){.files = reader_under("first"), .log = destroy_on_print, .log_user = &world},
                       &world));
    OK(mote_mount(world, "base", "effects"));
    mote_load_mods(world, "mods", &PATIENT);
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_update(world, 0));
}

static void holds_a_mod_to_its_budget(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){.files = reader_under("first")});
    MoteModBudget budget = PATIENT;
    MoteEventInfo event;
    budget.instances = 2;
    OK(mote_mount(world, "base", "effects"));
    OK(mote_listen(world, "web", NULL, NULL, NULL));
    OK(mote_load_mods(world, "greedy", &budget));

    /* As a tree, its message would have 8 to the power of 15 entries. */
    OK(mote_next_event(world, &event));
    EXPECT(event.data.count > 0 && find_mod(world, "web")->enabled);
    OK(mote_signal(world, "spawn", (MoteValues){0}));
    EXPECT(!find_mod(world, "web")->enabled && strstr(find_mod(world, "web")->error, "instances"));
    OK(mote_destroy_world(world));
}

static void describes_mods_and_what_they_cost(void) {
    MoteWorldId world = modded_world((MoteWorldDesc){.files = reader_under("first")});
    const MoteModInfo *mod = find_mod(world, "broken");
    EXPECT(!mod->author && !mod->description && mod->settings.count == 0);
    EXPECT(strstr(mod->traceback, "mod.lua:3") && strstr(logged, mod->traceback));

    OK(mote_set_mod_settings(world, "signed", MOTE_VALUES(mote_number("puffs", 3))));
    OK(mote_load_mods(world, "signed", &PATIENT));
    mod = find_mod(world, "signed");
    EXPECT(strcmp(mod->author, "Ada") == 0 && strcmp(mod->description, "Puffs.") == 0 && !mod->traceback);
    EXPECT(mote_find_value(mod->settings, "puffs", MOTE_TYPE_NUMBER)->as.number == 3);
    EXPECT(strcmp(mote_find_value(mod->settings, "label", MOTE_TYPE_STRING)->as.string, "x") == 0);
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_set_mod_settings(world, "signed", MOTE_VALUES(mote_number("pufs", 3))));

    MoteProfileInfo profile;
    OK(mote_signal(world, "go", (MoteValues){0}));
    run_frames(world, 1);
    OK(mote_get_profile(world, false, &profile));
    EXPECT(profile.mod_count == 3);
    for (size_t i = 0; i < profile.mod_count; i++) {
        const MoteCostInfo *cost = &profile.mods[i];
        EXPECT(cost->instances == (strcmp(cost->name, "signed") == 0 ? 3 : 0));
        EXPECT((cost->lua_bytes > 0) == (strcmp(cost->name, "broken") != 0));
    }
    OK(mote_destroy_world(world));
}

const Case mod_cases[] = {
    CASE(describes_mods_and_what_they_cost),
    CASE(loads_and_unloads_mods),
    CASE(loads_mods_from_an_archive_into_the_games_lua),
    CASE(reloads_a_mod_from_an_archive),
    CASE(hears_a_signal_sent_back),
    CASE(is_destroyed_from_within_a_mod),
    CASE(holds_a_mod_to_its_budget),
    {0},
};
