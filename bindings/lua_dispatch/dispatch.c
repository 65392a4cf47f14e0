/* The private Lua, and the functions that choose between it and the host's. See dispatch.h. */

/* It is all of Lua's source, with every function static. */
#include <whole_lua.h>

#include <stdbool.h>

#include "bindings/lua_dispatch/host_lua.h"
#include "bindings/lua_dispatch/states.h"

typedef struct Allocator {
    lua_Alloc allocate;
    void *user;
} Allocator;

/* Every private state has this allocator, and is known by it. `custom` is an Allocator, or null for the usual one. */
static void *allocate_privately(void *custom, void *block, size_t old_size, size_t size) {
    const Allocator *allocator = custom;
    if (!allocator) return l_alloc(NULL, block, old_size, size);
    return allocator->allocate(allocator->user, block, old_size, size);
}

/* These two members are at the same places in every release of 5.4, so they can be read in a host's state. */
static bool is_private(const lua_State *L) { return G(L)->frealloc == allocate_privately; }

static bool is_private_buffer(const luaL_Buffer *buffer) { return is_private(buffer->L); }

#define IS_PRIVATE(...) FIRST_IS_PRIVATE(__VA_ARGS__, 0)
#define FIRST_IS_PRIVATE(first, ...) _Generic((first), luaL_Buffer * : is_private_buffer, default : is_private)(first)

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#undef FUNCTION
#undef PROCEDURE
#define OTHER(type, name, parameters)
#define FUNCTION(type, name, parameters, arguments) \
    type dispatch_##name parameters { return IS_PRIVATE arguments ? name arguments : host_lua.name arguments; }
#define PROCEDURE(name, parameters, arguments) \
    void dispatch_##name parameters { (IS_PRIVATE arguments ? name : host_lua.name) arguments; }
#include "lua_functions.h"
/* NOLINTEND(bugprone-macro-parentheses) */

lua_State *dispatch_new_private_state(void) {
    lua_State *L = luaL_newstate();
    if (L) lua_setallocf(L, allocate_privately, NULL);
    return L;
}

lua_State *dispatch_new_state_like(lua_State *L, lua_Alloc allocate, void *user) {
    if (!is_private(L)) return host_lua.lua_newstate(allocate, user);
    Allocator *allocator = malloc(sizeof *allocator);
    if (!allocator) return NULL;
    *allocator = (Allocator){allocate, user};
    lua_State *state = lua_newstate(allocate_privately, allocator);
    if (!state) free(allocator);
    return state;
}

void dispatch_lua_close(lua_State *L) {
    if (!is_private(L)) {
        host_lua.lua_close(L);
        return;
    }
    void *allocator = G(L)->ud;
    lua_close(L);
    free(allocator);
}

static int count_gc_arguments(int what) {
    if (what == LUA_GCINC) return 3;
    if (what == LUA_GCGEN) return 2;
    return what == LUA_GCSTEP || what == LUA_GCSETPAUSE || what == LUA_GCSETSTEPMUL;
}

int dispatch_lua_gc(lua_State *L, int what, ...) {
    int values[3] = {0};
    va_list arguments;
    va_start(arguments, what);
    for (int i = 0; i < count_gc_arguments(what); i++) values[i] = va_arg(arguments, int);
    va_end(arguments);
    return (is_private(L) ? lua_gc : host_lua.lua_gc)(L, what, values[0], values[1], values[2]);
}

const char *dispatch_lua_pushfstring(lua_State *L, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = dispatch_lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    return text;
}

int dispatch_luaL_error(lua_State *L, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    dispatch_luaL_where(L, 1);
    dispatch_lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    dispatch_lua_concat(L, 2);
    return dispatch_lua_error(L);
}
