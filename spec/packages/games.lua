-- The games that the specs of libmote build. Each is linked in several ways, and with headers of several Luas.
local games = {}

-- The seven are born by a task that is asleep in every snapshot.
local SEVEN = [[
local mote = require "mote"
return mote.effect {
  emitters = { { name = "dots", lifetime = 100 } },
  on_start = function(fx)
    fx:task(function()
      fx:emitter("dots"):emit(7)
      mote.wait(50)
    end)
  end,
}]]

local MOD = [[return require("mote").mod { name = "echo", on_signal = function(mod, name) print(name:upper()) end }]]

-- What the games read.
function games.write_files(folder)
  folder:write("seven.lua", SEVEN)
  folder:write("mods/echo/mod.lua", MOD)
end

local HEAD = [[
#include <mote.h>
#include <stdio.h>
#include <stdlib.h>

static void check(MoteResult result) {
    if (result == MOTE_SUCCESS) return;
    printf("%s: %s\n", mote_result_name(result), mote_last_error());
    exit(0);
}

static void play(MoteWorldId world, const char *effect) {
    check(mote_spawn(world, effect, NULL, NULL));
    for (int frame = 0; frame < 5; frame++) check(mote_update(world, 0.1));
}

static int count(MoteWorldId world) {
    MoteWorldStats stats;
    check(mote_sync(world));
    check(mote_get_stats(world, &stats));
    return (int)stats.particles;
}
]]

local LUA = "#include <lauxlib.h>\n#include <lualib.h>\n"

-- Plays the effect that it is given.
games.PLAIN = HEAD
  .. [[
int main(int argc, char **argv) {
    MoteWorldId world;
    check(mote_make_world(NULL, &world));
    play(world, argv[1]);
    printf("%d\n", count(world));
}
]]

-- It has a Lua that is not 5.4, and at last offers that to mote.
games.OTHER_LUA = HEAD
  .. LUA
  .. [[
int main(void) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    MoteWorldId world;
    check(mote_make_world(NULL, &world));
    play(world, "seven.lua");
    printf("%d %s\n", count(world), mote_result_name(mote_push_world(world, L)));
    (void)luaL_dostring(L, "print(_VERSION)");
    check(mote_make_world(&(MoteWorldDesc){.lua_state = L}, &world));
}
]]

-- It has a world in its own Lua 5.4 and one in mote's, each with a mod. Each world's log calls into the other.
games.TWO_WORLDS = HEAD
  .. LUA
  .. [[
static lua_State *L;
static MoteWorldId shared, apart;

static void from_apart(void *user, MoteLogLevel level, const char *text) {
    printf("apart: %s\n", text);
    if (luaL_dostring(L, "require('mote').world():spawn 'seven.lua' collectgarbage()")) puts(lua_tostring(L, -1));
    check(mote_signal(shared, "lap", (MoteValues){0}));
}

static void from_shared(void *user, MoteLogLevel level, const char *text) {
    printf("shared: %s\n", text);
    play(apart, "seven.lua");
}

static void save_and_restore(MoteWorldId world) {
    void *bytes;
    size_t size;
    check(mote_save(world, &bytes, &size));
    check(mote_restore(world, bytes, size));
}

int main(void) {
    L = luaL_newstate();
    luaL_openlibs(L);
    check(mote_make_world(&(MoteWorldDesc){.lua_state = L, .log = from_shared}, &shared));
    check(mote_make_world(&(MoteWorldDesc){.log = from_apart}, &apart));
    check(mote_load_mods(shared, "mods", &(MoteModBudget){.time = 5, .load_time = 20, .total_time = 5}));
    check(mote_load_mods(apart, "mods", &(MoteModBudget){.time = 5, .load_time = 20, .total_time = 5}));
    check(mote_signal(apart, "start", (MoteValues){0}));
    play(shared, "seven.lua");
    save_and_restore(shared);
    save_and_restore(apart);
    printf("%d %d\n", count(shared), count(apart));
    lua_close(L);
    check(mote_destroy_world(apart));
}
]]

-- It opens Lua 5.4 as a plug-in would, so that no other binary sees its functions.
games.OPENED_LUA = "#define _GNU_SOURCE\n"
  .. HEAD
  .. [[
#include <dlfcn.h>

int main(void) {
    void *lua = dlopen("liblua5.4.so.0", RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    void *L = ((void *(*)(void))dlsym(lua, "luaL_newstate"))();
    ((void (*)(void *))dlsym(lua, "luaL_openlibs"))(L);
    MoteWorldId world;
    check(mote_make_world(&(MoteWorldDesc){.lua_state = L}, &world));
    play(world, "seven.lua");
    printf("%d\n", count(world));
}
]]

-- It has names that mote uses inside, and a glad that it never loads.
games.CLASHING = HEAD
  .. [[
#include <glad/gl.h>

void fail(void) { abort(); }
void open_world(void) { abort(); }
void mote_world_update(void) { abort(); }
int host_lua = 1;

int main(void) {
    MoteWorldId world;
    check(mote_make_world(NULL, &world));
    play(world, "seven.lua");
    printf("%d %s\n", count(world), glad_glGetString ? "loaded" : "untouched");
}
]]

-- It has a window with a GLX context, and gives mote no loader.
games.GLX = HEAD
  .. [[
#include <SDL.h>

int main(void) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    if (!SDL_GL_CreateContext(SDL_CreateWindow("game", 0, 0, 32, 32, SDL_WINDOW_OPENGL))) puts(SDL_GetError());
    MoteWorldId world;
    check(mote_make_world(NULL, &world));
    play(world, "seven.lua");
    printf("%d\n", count(world));
}
]]

return games
