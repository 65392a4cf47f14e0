#include "runtime/gpu/particles/asset_buffer.h"

#include "runtime/scene/budget/assets.h"
#include "runtime/scene/budget/budget.h"
#include "runtime/script/native/resource.h"

static uint32_t check_asset_index(lua_State *L) { return (uint32_t)luaL_checkinteger(L, 2); }

/* Returns the asset index, or nil and the reason. */
static int asset_buffer_put(lua_State *L) {
    MoteWorld *world = enter_world(L);
    MoteGpu *gpu = &world->gpu;
    const MoteResource *resource = check_resource(L, 3);
    uint32_t asset_index = lua_isnil(L, 2) ? 0 : check_asset_index(L);
    MoteStatus status = lua_isnil(L, 2) ? mote_asset_buffer_add(gpu, resource, &asset_index)
                                        : mote_asset_buffer_replace(gpu, asset_index, resource);
    mote_context_leave();
    if (status == MOTE_OK) {
        if (!lua_isnil(L, 2)) MOTE_FOR_BUDGETS(world, budget) mote_budget_count_assets(world, budget->handle);
        lua_pushinteger(L, asset_index);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, mote_failure());
    return 2;
}

static int asset_buffer_send_edits(lua_State *L) {
    return leave_gl(L, mote_asset_buffer_send_edits(&enter_world(L)->gpu, check_asset_index(L), check_resource(L, 3)));
}

static int asset_buffer_remove(lua_State *L) {
    mote_asset_buffer_remove(&enter_world(L)->gpu, check_asset_index(L));
    return leave_gl(L, MOTE_OK);
}

const luaL_Reg asset_buffer_methods[] = {{"asset_buffer_put", asset_buffer_put},
                                         {"asset_buffer_send_edits", asset_buffer_send_edits},
                                         {"asset_buffer_remove", asset_buffer_remove},
                                         {NULL, NULL}};
