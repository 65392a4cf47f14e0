#include "bindings/lua_dispatch/host_lua.h"

#include <stddef.h>
#include <string.h>

#include "bindings/lua_dispatch/states.h"
#include "runtime/base/portable.h"
#include "runtime/os/loaded_binaries.h"

HostLua host_lua;

/* A weak reference finds a Lua that is linked into the program, even one that the program would not export. */
#define OTHER(type, name, parameters) MOTE_WEAK(name)
#include "lua_functions.h"
#undef OTHER

#define LINKED(name) ((MoteAnyFunction *)MOTE_IF_LINKED(name))

static const struct {
    const char *name;
    size_t offset;
    MoteAnyFunction *linked;
} FUNCTIONS[] = {
#define OTHER(type, name, parameters) {#name, offsetof(HostLua, name), LINKED(name)},
#include "lua_functions.h"
#undef OTHER
};

/* Takes them from a binary, or with none from the weak references. */
static bool take_functions(void *binary) {
    HostLua found = {0};
    for (size_t i = 0; i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++) {
        MoteAnyFunction *function = binary ? mote_binary_function(binary, FUNCTIONS[i].name) : FUNCTIONS[i].linked;
        if (!function) return false;
        memcpy((char *)&found + FUNCTIONS[i].offset, &function, sizeof function);
    }
    if (found.lua_version(NULL) != LUA_VERSION_NUM) return false;
    host_lua = found;
    return true;
}

/* Every Lua has lua_gettop, and none before 5.4 has lua_newuserdatauv. In a process with an older Lua too, the weak
 * references may lead to a mixture of the two. */
static bool find_functions(void) {
    if (mote_share_a_binary(LINKED(lua_gettop), LINKED(lua_newuserdatauv)) && take_functions(NULL)) return true;
    void *binary = mote_binary_that_exports("lua_newuserdatauv");
    return binary && take_functions(binary);
}

/* A state starts with a pointer and then its type. LuaJIT keeps other things in that byte. */
static bool is_thread(const void *state) { return ((const unsigned char *)state)[sizeof(void *)] == LUA_TTHREAD; }

const char *accept_host_state(const void *state) {
    if (!is_thread(state)) return "the lua_state must be of Lua 5.4. With LuaJIT or another Lua, leave it null";
    if (host_lua.lua_gettop || find_functions()) return NULL;
    return "the lua_state must be of Lua 5.4, and mote finds no such Lua in this process. "
           "With another Lua, leave it null. With Lua 5.4, link it as a shared library";
}
