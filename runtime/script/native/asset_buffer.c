#include "runtime/gpu/particles/asset_buffer.h"

#include "runtime/script/native/resource.h"
#include "runtime/scene/budget/budget.h"
#include "runtime/scene/budget/assets.h"

static uint32_t check_place(lua_State *L) { return (uint32_t)luaL_checkinteger(L, 2); }

/* Gives the place, or nil and why not. */
static int arena_put(lua_State *L) {
    MoteWorld *world = enter_world(L);
    MoteGpu *gpu = &world->gpu;
    const MoteResource *resource = check_resource(L, 3);
    uint32_t place = lua_isnil(L, 2) ? 0 : check_place(L);
    MoteStatus status =
        lua_isnil(L, 2) ? mote_arena_add(gpu, resource, &place) : mote_arena_replace(gpu, place, resource);
    mote_context_leave();
    if (status == MOTE_OK) {
        if (!lua_isnil(L, 2)) MOTE_FOR_ACCOUNTS(world, account) mote_account_count_assets(world, account->handle);
        lua_pushinteger(L, place);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, mote_failure());
    return 2;
}

static int arena_send_edits(lua_State *L) {
    return leave_gl(L, mote_arena_send_edits(&enter_world(L)->gpu, check_place(L), check_resource(L, 3)));
}

static int arena_remove(lua_State *L) {
    mote_arena_remove(&enter_world(L)->gpu, check_place(L));
    return leave_gl(L, MOTE_OK);
}

const luaL_Reg arena_methods[] = {
    {"arena_put", arena_put}, {"arena_send_edits", arena_send_edits}, {"arena_remove", arena_remove}, {NULL, NULL}};
