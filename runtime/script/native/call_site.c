/* Lua's debug interface gives only the line that a function is on, and one line may hold two waits. So this reads the
 * instruction from Lua's own structs. Their first members, repeated here, are the same in every release of 5.4. */
#include "runtime/script/native/call_site.h"

#include <lauxlib.h>
#include <stdint.h>

_Static_assert(LUA_VERSION_NUM == 504, "these are the structs of Lua 5.4");

/* Proto, in lobject.h. */
typedef struct Prototype {
    void *next;
    unsigned char type, marked, parameters, is_vararg, registers;
    int upvalue_count, constant_count, instruction_count, other_counts[4], first_line, last_line;
    void *constants;
    const uint32_t *instructions;
} Prototype;

/* LClosure, in lobject.h. */
typedef struct Closure {
    void *next;
    unsigned char type, marked, upvalue_count;
    void *gray_list;
    const Prototype *prototype;
} Closure;

/* CallInfo, in lstate.h. */
typedef struct Frame {
    void *function, *top, *previous, *next;
    const uint32_t *next_instruction;
} Frame;

int call_site(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    lua_State *thread = lua_tothread(L, 1);
    lua_Debug frame;
    luaL_argcheck(L, lua_getstack(thread, (int)luaL_checkinteger(L, 2), &frame), 2, "no such level");
    if (!lua_checkstack(thread, 1)) return luaL_error(L, "not enough memory");
    lua_getinfo(thread, "f", &frame);
    const Closure *closure = lua_iscfunction(thread, -1) ? NULL : lua_topointer(thread, -1);
    lua_pop(thread, 1);
    if (!closure) return luaL_argerror(L, 2, "a C function is at that level");

    const uint32_t *running = ((const Frame *)(const void *)frame.i_ci)->next_instruction - 1;
    lua_pushinteger(L, running - closure->prototype->instructions);
    lua_pushinteger(L, *running);
    return 2;
}
