/* Instances. Params and bindings are numbered from 0. */
#include "runtime/scene/instance.h"

#include "runtime/scene/effect_order.h"
#include "runtime/scene/update.h"
#include "runtime/script/native/binding.h"

static int instance_new(lua_State *L) {
    Placement read;
    check_placement(L, 3, &read);
    uint32_t seed = (uint32_t)luaL_optinteger(L, 5, 0);
    MoteInstance *instance = NULL;
    raise_on_error(L, mote_instance_create(check_world(L), check_effect(L), read.placement,
                                           lua_isnoneornil(L, 5) ? NULL : &seed, &instance));
    push_instance(L, instance->handle);
    return 1;
}

static int instance_destroy(lua_State *L) {
    mote_instance_destroy(check_world(L), check_instance(L));
    return 0;
}

static MoteParam *check_param(lua_State *L) {
    MoteInstance *instance = check_instance(L);
    lua_Integer index = luaL_checkinteger(L, 3);
    luaL_argcheck(L, index >= 0 && index < instance->effect->definition.params.count, 3, "no such param");
    return &instance->params[index];
}

static int instance_set_param(lua_State *L) {
    MoteParam *param = check_param(L);
    MoteParam changed = *param;
    check_numbers(L, 4, changed.value, 4);
    MoteInstance *instance = check_instance(L);
    return raise_on_error(
        L, mote_instance_set_param(check_world(L), instance, (uint32_t)(param - instance->params), changed.value));
}

static int instance_param(lua_State *L) {
    const MoteParam *param = check_param(L);
    for (int i = 0; i < 4; i++) lua_pushnumber(L, param->value[i]);
    lua_pushboolean(L, param->set);
    return 5;
}

static int instance_bind(lua_State *L) {
    MoteInstance *instance = check_instance(L);
    lua_Integer index = luaL_checkinteger(L, 3);
    luaL_argcheck(L, index >= 0 && index < instance->effect->definition.binding_count, 3, "no such binding");
    instance->bindings[index] = to_handle(L, 4);
    check_world(L)->rows_stale = true;
    return 0;
}

static int instance_set_paused(lua_State *L) {
    check_instance(L)->paused = lua_toboolean(L, 3);
    return 0;
}

static int instance_set_hidden(lua_State *L) {
    check_instance(L)->hidden = lua_toboolean(L, 3);
    check_world(L)->rows_stale = true;
    return 0;
}

static int instance_set_tint(lua_State *L) {
    MoteInstance *instance = check_instance(L);
    double tint[4];
    check_numbers(L, 3, tint, 4);
    uint32_t parts[4];
    for (int i = 0; i < 4; i++) parts[i] = (uint32_t)lround(fmax(0, fmin(tint[i], 1)) * UINT16_MAX);
    instance->tint[0] = parts[0] | parts[1] << 16;
    instance->tint[1] = parts[2] | parts[3] << 16;
    instance->is_tinted = true;
    check_world(L)->rows_stale = true;
    return 0;
}

static int instance_set_watched(lua_State *L) {
    check_instance(L)->watched = lua_toboolean(L, 3);
    return 0;
}

static int instance_set_time_scale(lua_State *L) {
    check_instance(L)->time_scale = luaL_checknumber(L, 3);
    return 0;
}

static int instance_set_group(lua_State *L) {
    lua_Integer group = luaL_checkinteger(L, 3);
    luaL_argcheck(L, group >= 0 && group < MOTE_MAX_INSTANCE_GROUPS, 3, "no such group");
    check_instance(L)->group = (uint8_t)group;
    check_world(L)->rows_stale = true;
    return 0;
}

static int instance_set_priority(lua_State *L) {
    mote_instance_set_priority(check_world(L), check_instance(L), luaL_checknumber(L, 3));
    return 0;
}

static int unstopped_instances(lua_State *L) {
    const MoteEffect *effect = check_instance(L)->effect;
    lua_Integer count = 0;
    lua_newtable(L);
    for (const MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        if (instance->stopped) continue;
        push_instance(L, instance->handle);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int instance_stop(lua_State *L) {
    mote_instance_stop(check_instance(L));
    return 0;
}

static int instance_restart(lua_State *L) {
    mote_instance_restart(check_world(L), check_instance(L));
    return 0;
}

static int instance_seek(lua_State *L) {
    MoteWorld *world = enter_world(L);
    return leave_gl(L, mote_instance_seek(world, check_instance(L), luaL_checknumber(L, 3)));
}

static int instance_time(lua_State *L) {
    lua_pushnumber(L, check_instance(L)->time);
    return 1;
}

static int instance_finished(lua_State *L) {
    lua_pushboolean(L, mote_instance_finished(check_instance(L)));
    return 1;
}

/* If it is watched and has finished, the next update lists it again. */
static int instance_forget_finish(lua_State *L) {
    check_instance(L)->was_finished = false;
    return 0;
}

static int instance_seed(lua_State *L) {
    lua_pushinteger(L, check_instance(L)->seed);
    return 1;
}

/* Call just after making an effect. It is then simulated and drawn just after this other, if that is still there. */
static int move_last_effect_after(lua_State *L) {
    MoteWorld *world = check_world(L);
    const MoteEffect *other = mote_handles_find(&world->effect_handles, to_handle(L, 2));
    if (other) mote_effect_move_last_after(world, other);
    return 0;
}

const luaL_Reg instance_methods[] = {
    {"spawn", instance_new},
    {"instance_destroy", instance_destroy},
    {"set_param", instance_set_param},
    {"param", instance_param},
    {"bind", instance_bind},
    {"set_paused", instance_set_paused},
    {"set_hidden", instance_set_hidden},
    {"set_tint", instance_set_tint},
    {"set_watched", instance_set_watched},
    {"set_time_scale", instance_set_time_scale},
    {"set_group", instance_set_group},
    {"set_priority", instance_set_priority},
    {"unstopped_instances", unstopped_instances},
    {"stop", instance_stop},
    {"restart", instance_restart},
    {"seek", instance_seek},
    {"time", instance_time},
    {"finished", instance_finished},
    {"forget_finish", instance_forget_finish},
    {"seed", instance_seed},
    {"move_last_effect_after", move_last_effect_after},
    {NULL, NULL},
};
