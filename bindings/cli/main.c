/* The `mote` program: a Lua state that runs main.lua. */
#include <lualib.h>
#include <stdio.h>
#include <string.h>

#include "bindings/cli/game_context.h"
#include "bindings/cli/pack/zip_writer.h"
#include "bindings/editor/ui/imgui_renderer.h"
#include "bindings/import/codecs.h"
#include "bindings/lua/module.h"
#include "bindings/viewer/window.h"
#include "runtime/gpu/programs/compiler_process.h"
#include "runtime/os/paths.h"

extern const MoteEmbeddedFile mote_cli_files[];

static int run(lua_State *L) {
    int count = (int)lua_tointeger(L, 1);
    char **words = lua_touserdata(L, 2);
    luaL_openlibs(L);
    luaL_requiref(L, "mote", luaopen_mote, false);
    open_codecs(L);
    open_zip_writer(L);

    push_private_require(L, mote_cli_files);
    lua_pushliteral(L, "bindings.cli.main");
    lua_call(L, 1, 1);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushstring(L, words[i]);
        lua_seti(L, -2, i);
    }
    lua_pushcfunction(L, window_open);
    lua_pushcfunction(L, in_game_context);
#ifdef EDITOR_LACKS
    lua_pushliteral(L, EDITOR_LACKS);
#else
    lua_pushcfunction(L, interface_open);
#endif
    lua_call(L, 4, 1);
    return 1;
}

int main(int count, char **words) {
    if (count == 2 && strcmp(words[1], MOTE_COMPILER_ARGUMENT) == 0) return mote_compiler_serve();
    mote_compiler_use(MOTE_OWN_PROGRAM);
    lua_State *L = luaL_newstate();
    if (!L) return EXIT_FAILURE;
    /* As in the stock interpreter. Most garbage here is vectors and events that last for less than a frame. */
    lua_gc(L, LUA_GCGEN, 0, 0);
    lua_pushcfunction(L, run);
    lua_pushinteger(L, count);
    lua_pushlightuserdata(L, words);
    int status = EXIT_FAILURE;
    if (lua_pcall(L, 2, 1, 0) == LUA_OK) {
        status = (int)lua_tointeger(L, -1);
    } else {
        (void)fprintf(stderr, "mote: %s\n", lua_tostring(L, -1));
    }
    lua_close(L);
    mote_context_collect();
    return status;
}
