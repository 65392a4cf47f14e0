/* The host's own log, files and Lua state. */
#include <lauxlib.h>
#include <lualib.h>

#include "cases.h"

static lua_State *new_state(void) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    return L;
}

static void run_lua(lua_State *L, const char *code) {
    if (luaL_dostring(L, code) != LUA_OK) expect(false, __FILE__, __LINE__, lua_tostring(L, -1));
}

static void logs_prints_and_errors(void) {
    lua_State *states[] = {NULL, new_state()};
    for (int i = 0; i < 2; i++) {
        logged[0] = '\0';
        MoteWorldId world = logging_world((MoteWorldDesc){.lua_state = states[i]});
        spawn(world, "chatty.lua", (MoteSpawnDesc){0});
        OK(mote_advance(world, 1));
        EXPECT(strcmp(logged, "1 loading\t1\tnil\n1 starting %s\n1 awake\n0 chatty.lua:10: tired\n") == 0);
        OK(mote_destroy_world(world));
    }
    lua_close(states[1]);
}

/* Each archive's game/rich.lua needs a module, a texture, a mesh and a field, and bursts as many as its module says. */
static void reads_each_world_from_its_own_archive(void) {
    lua_State *states[] = {NULL, new_state()};
    for (int i = 0; i < 2; i++) {
        write_file("first/shared/amount.lua", "return 3");
        MoteWorldId first = logging_world((MoteWorldDesc){.files = reader_under("first"), .lua_state = states[i]});
        MoteWorldId second = logging_world((MoteWorldDesc){.files = reader_under("second"), .lua_state = states[i]});
        MoteWorldId plain = logging_world((MoteWorldDesc){.lua_state = states[i]});
        MoteInstanceId one = spawn(first, "game/rich.lua", (MoteSpawnDesc){0});
        MoteInstanceId two = spawn(second, "./game/rich.lua", (MoteSpawnDesc){0});
        GIVES(MOTE_ERROR_LOAD_FAILED, mote_preload(plain, "game/rich.lua"));
        GIVES(MOTE_ERROR_LOAD_FAILED, mote_preload(first, "steady.lua"));
        SAID("file reader");
        GIVES(MOTE_ERROR_LOAD_FAILED, mote_preload(first, "game/typo.lua"));
        SAID("game/typo.lua:3: ");
        run_frames(first, 1);
        run_frames(second, 1);
        EXPECT(count_particles(one) == 3 && count_particles(two) == 7);

        size_t files, size;
        void *bytes;
        write_file("first/shared/amount.lua", "return 11");
        OK(mote_reload(second, &files));
        EXPECT(files == 0);
        OK(mote_reload(first, &files));
        OK(mote_restart_instance(one));
        run_frames(first, 1);
        EXPECT(files == 1 && count_particles(one) == 11);
        OK(mote_save(first, &bytes, &size));
        OK(mote_restore(second, bytes, size));
        GIVES(MOTE_ERROR_BAD_SNAPSHOT, mote_restore(plain, bytes, size));
        mote_free(bytes);
        EXPECT(!strstr(logged, "0 "));
        OK(mote_destroy_world(first));
        OK(mote_destroy_world(second));
        OK(mote_destroy_world(plain));
    }
    lua_close(states[1]);
}

static bool stat_and_call_back(void *user, const char *path, MoteFileInfo *info) {
    GIVES(MOTE_ERROR_BUSY, mote_preload(*(MoteWorldId *)user, path));
    GIVES(MOTE_ERROR_BUSY, mote_destroy_world(*(MoteWorldId *)user));
    info->size = strcmp(path, "huge.lua") == 0 ? UINT64_MAX : 10;
    return true;
}

static bool fail_to_read(void *user, const char *path, void *bytes, size_t size) {
    EXPECT(user && path && bytes && size == 10);
    return false;
}

static void survives_a_poor_file_reader(void) {
    static MoteWorldId world;
    world = logging_world((MoteWorldDesc){.files = {.stat = stat_and_call_back, .read = fail_to_read, .user = &world}});
    GIVES(MOTE_ERROR_LOAD_FAILED, mote_preload(world, "steady.lua"));
    SAID("file reader failed");
    GIVES(MOTE_ERROR_LOAD_FAILED, mote_preload(world, "huge.lua"));
    SAID("larger than 256 MB");
    OK(mote_destroy_world(world));
}

static void shares_a_world_with_the_games_lua(void) {
    lua_State *L = new_state(), *stranger = new_state();
    lua_pushliteral(L, "the game's");
    MoteWorldId world = logging_world((MoteWorldDesc){.lua_state = L, .files = reader_under("first")});
    OK(mote_make_node(world, &(MoteNodeDesc){.name = "car", .position = {4, 0, 0}}, NULL));
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_push_world(world, stranger));
    OK(mote_push_world(world, L));
    lua_setglobal(L, "world");
    EXPECT(lua_gettop(L) == 1);
    run_lua(
        L,
        "local mote = require 'mote'\n"
        "world:spawn('game/rich.lua', { name = 'exhaust', node = world:find 'car', position = mote.vec3(1, 0, 0) })\n"
        "world:update(0.1)\n"
        "assert(mote.image('first/game/dot.png').width == 2)");
    MoteInstanceId fx;
    MoteInstanceInfo info;
    OK(mote_find_instance(world, "exhaust", &fx));
    OK(mote_get_instance_info(fx, &info));
    EXPECT(info.position.x == 5 && count_particles(fx) == 3);

    MoteWorldId ended_in_lua = logging_world((MoteWorldDesc){.lua_state = L}),
                left = logging_world((MoteWorldDesc){.lua_state = L});
    OK(mote_push_world(ended_in_lua, L));
    lua_setglobal(L, "other");
    OK(mote_destroy_world(world));
    run_lua(L, "assert(not pcall(world.update, world, 0)); other:destroy(); world = nil; collectgarbage()");
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_update(ended_in_lua, 0));
    OK(mote_destroy_world(ended_in_lua));
    OK(mote_update(left, 0));
    lua_close(L);
    lua_close(stranger);
    GIVES(MOTE_ERROR_STALE_HANDLE, mote_destroy_world(left));
}

static void refuses_a_state_with_no_libraries(void) {
    MoteWorldId world;
    lua_State *L = luaL_newstate();
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_make_world(&(MoteWorldDesc){.lua_state = L}, &world));
    SAID("luaL_openlibs");
    EXPECT(lua_gettop(L) == 0);
    lua_close(L);
}

const Case host_cases[] = {
    CASE(logs_prints_and_errors),
    CASE(reads_each_world_from_its_own_archive),
    CASE(survives_a_poor_file_reader),
    CASE(shares_a_world_with_the_games_lua),
    CASE(refuses_a_state_with_no_libraries),
    {0},
};
