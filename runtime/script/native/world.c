#include "runtime/gpu/gl/driver/backend.h"
#include "runtime/scene/emitter.h"
#include "runtime/scene/paged/count_readbacks.h"
#include "runtime/scene/update.h"
#include "runtime/script/native/binding.h"

static int world_new(lua_State *L) {
    MoteWorldOptions options = {
        .seed = (uint32_t)luaL_checkinteger(L, 1),
        .max_particles = floor(luaL_checknumber(L, 2)),
        .splat_limit = (float)luaL_optnumber(L, 3, -1),
        .backend = (MoteBackend)luaL_checkoption(L, 5, "auto", mote_backend_names),
    };
    size_t length = 0;
    const char *cache_folder = luaL_optlstring(L, 4, NULL, &length);
    MoteWorld **world = lua_newuserdatauv(L, sizeof(MoteWorld *), 0);
    *world = NULL;
    luaL_setmetatable(L, WORLD_TYPE);
    leave_gl(L, mote_world_create(options, world));
    if (!cache_folder) return 1;
    (*world)->gpu.cache_folder = malloc(length + 1);
    if (!(*world)->gpu.cache_folder) return raise_on_error(L, MOTE_FAIL_MEMORY());
    memcpy((*world)->gpu.cache_folder, cache_folder, length + 1);
    return 1;
}

static int world_finalize(lua_State *L) {
    MoteWorld **world = luaL_checkudata(L, 1, WORLD_TYPE);
    if (*world) mote_context_discard(&(*world)->deferred_delete);
    *world = NULL;
    return 0;
}

static int world_destroy(lua_State *L) {
    raise_on_error(L, mote_context_enter_to_free(&check_world(L)->gpu.context));
    mote_world_destroy(check_world(L));
    *(MoteWorld **)lua_touserdata(L, 1) = NULL;
    mote_context_leave();
    return 0;
}

static int world_can_enter(lua_State *L) {
    bool can = mote_world_enter(check_world(L)) == MOTE_OK;
    mote_context_leave();
    lua_pushboolean(L, can);
    return 1;
}

static int world_update(lua_State *L) {
    MoteWorld *world = enter_world(L);
    leave_gl(L, mote_world_update(world, luaL_checknumber(L, 2), luaL_checknumber(L, 3), luaL_checknumber(L, 4)));
    if (world->finished.count == 0) return 0;
    lua_createtable(L, (int)world->finished.count, 0);
    for (uint32_t i = 0; i < world->finished.count; i++) {
        push_instance(L, world->finished.items[i]);
        lua_seti(L, -2, i + 1);
    }
    return 1;
}

static int world_plan_advance(lua_State *L) {
    uint32_t strides = 0;
    raise_on_error(L, mote_world_plan_advance(check_world(L), luaL_checknumber(L, 2), &strides));
    lua_pushinteger(L, strides);
    return 1;
}

static int world_reset_interpolation(lua_State *L) {
    mote_world_reset_interpolation(check_world(L));
    return 0;
}

static int world_take_pending_error(lua_State *L) {
    MoteWorld *world = check_world(L);
    for (uint32_t i = 0; i < world->effects.count && world->may_have_pending_errors; i++) {
        MoteEffect *effect = world->effects.items[i];
        if (!effect->pending_error[0]) continue;
        push_handle(L, effect->handle);
        lua_pushstring(L, effect->pending_error);
        lua_pushboolean(L, effect->has_lost_time);
        effect->pending_error[0] = '\0';
        return 3;
    }
    world->may_have_pending_errors = false;
    return 0;
}

static int world_take_fault(lua_State *L) {
    MoteWorld *world = check_world(L);
    if (!world->may_have_faults) return 0;
    MOTE_FOR_BATCHES(world, effect, batch) {
        if (!batch->fault) continue;
        push_handle(L, effect->handle);
        lua_pushinteger(L, batch - effect->batches + 1);
        lua_pushinteger(L, batch->fault);
        batch->fault = 0;
        return 3;
    }
    world->may_have_faults = false;
    return 0;
}

static int world_await_faults(lua_State *L) { return leave_gl(L, mote_count_readbacks_await_faults(enter_world(L))); }

static int world_set_force(lua_State *L) {
    check_vec3(L, 2, check_world(L)->force);
    return 0;
}

static int world_set_gravity(lua_State *L) {
    check_vec3(L, 2, check_world(L)->gravity);
    return 0;
}

static int world_set_quality(lua_State *L) {
    check_world(L)->quality = luaL_checknumber(L, 2);
    return 0;
}

static void set_count(lua_State *L, const char *name, double count) {
    if (count < 0x1p62) {
        lua_pushinteger(L, (lua_Integer)count);
    } else {
        lua_pushnumber(L, count);
    }
    lua_setfield(L, -2, name);
}

static int world_stats(lua_State *L) {
    MoteStats stats = mote_world_stats(enter_world(L));
    mote_context_leave();
    lua_newtable(L);
    set_count(L, "particles", stats.particles);
    set_count(L, "instances", stats.instances);
    set_count(L, "visible_instances", stats.visible_instances);
    set_count(L, "dropped", stats.dropped);
    set_count(L, "dropped_events", stats.dropped_events);
    set_count(L, "dispatches", stats.dispatches);
    set_count(L, "draws", stats.draws);
    set_count(L, "shader_compiles", stats.shader_compiles);
    set_count(L, "shader_cache_hits", check_world(L)->gpu.cache_hits);
    set_count(L, "gpu_bytes", (double)stats.gpu_bytes);
    set_count(L, "gl_objects", stats.gl_objects);
    lua_pushnumber(L, stats.gpu_ms);
    lua_setfield(L, -2, "gpu_ms");
    return 1;
}

static int world_device(lua_State *L) {
    const MoteWorld *world = check_world(L);
    lua_newtable(L);
    lua_pushstring(L, world->gpu.context.renderer);
    lua_setfield(L, -2, "renderer");
    lua_pushstring(L, mote_backend_names[world->gpu.context.backend]);
    lua_setfield(L, -2, "backend");
    lua_pushboolean(L, world->gpu.context.software);
    lua_setfield(L, -2, "software");
    lua_pushnumber(L, world->options.splat_limit);
    lua_setfield(L, -2, "splat_limit");
    set_count(L, "memory", (double)world->gpu.context.memory_bytes);
    return 1;
}

static int world_sync(lua_State *L) {
    enter_world(L);
    mote_gpu_wait();
    return leave_gl(L, MOTE_OK);
}

static int world_refusal(lua_State *L) {
    if (mote_check_particles(check_world(L), luaL_checknumber(L, 2), (uint32_t)luaL_checkinteger(L, 3),
                             lua_toboolean(L, 4)) == MOTE_OK)
        return 0;
    lua_pushstring(L, mote_failure());
    return 1;
}

void open_world(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"destroy", world_destroy},
        {"can_enter", world_can_enter},
        {"update", world_update},
        {"plan_advance", world_plan_advance},
        {"reset_interpolation", world_reset_interpolation},
        {"take_pending_error", world_take_pending_error},
        {"take_fault", world_take_fault},
        {"await_faults", world_await_faults},
        {"set_force", world_set_force},
        {"set_gravity", world_set_gravity},
        {"set_quality", world_set_quality},
        {"stats", world_stats},
        {"device", world_device},
        {"sync", world_sync},
        {"refusal", world_refusal},
        {NULL, NULL},
    };
    const luaL_Reg *const all[] = {methods,         asset_buffer_methods,  prop_methods,
                                   light_methods,   world_physics_methods, definition_methods,
                                   program_methods, node_methods,          instance_methods,
                                   emitter_methods, event_methods,         snapshot_methods,
                                   budget_methods,  draw_methods,          settings_methods,
                                   cost_methods,    host_renderer_methods};
    for (size_t i = 0; i < MOTE_COUNT(all); i++) define_type(L, WORLD_TYPE, all[i], world_finalize);
    lua_pushcfunction(L, world_new);
    lua_setfield(L, -2, "world");
}
