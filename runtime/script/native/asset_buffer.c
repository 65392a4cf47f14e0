#include "runtime/gpu/particles/asset_buffer.h"

#include "runtime/assets/packed_mesh.h"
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

static int asset_buffer_pose(lua_State *L) {
    const MoteResource *surface = check_resource(L, 3);
    size_t bytes = 0;
    const void *bones = luaL_checklstring(L, 4, &bytes);
    size_t pose_bytes = sizeof(float) * MOTE_BONE_FLOATS * surface->size[1];
    luaL_argcheck(L, surface->is_skinned && bytes == 2 * pose_bytes, 4, "not two poses");
    uint32_t asset_index = check_asset_index(L);
    return leave_gl(L, mote_asset_buffer_pose(&enter_world(L)->gpu, asset_index, surface, bones));
}

static int asset_buffer_remove(lua_State *L) {
    mote_asset_buffer_remove(&check_world(L)->gpu, check_asset_index(L));
    return 0;
}

const luaL_Reg asset_buffer_methods[] = {{"asset_buffer_put", asset_buffer_put},
                                         {"asset_buffer_send_edits", asset_buffer_send_edits},
                                         {"asset_buffer_pose", asset_buffer_pose},
                                         {"asset_buffer_remove", asset_buffer_remove},
                                         {NULL, NULL}};
