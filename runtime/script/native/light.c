/* Lights. A light's handle is a node's, so the calls in node.c move it. */
#include "runtime/scene/lights.h"
#include "runtime/scene/view/particle_lights.h"
#include "runtime/script/native/binding.h"

static MoteLight *check_light(lua_State *L) {
    MoteLight *light = mote_light_find(check_world(L), to_handle(L, 2));
    if (!light) raise_message(L, "this light has been destroyed");
    return light;
}

static MoteLightSettings check_settings(lua_State *L, int index) {
    static const char *const kinds[] = {[MOTE_LIGHT_AMBIENT] = "ambient",
                                        [MOTE_LIGHT_DIRECTIONAL] = "directional",
                                        [MOTE_LIGHT_POINT] = "point",
                                        [MOTE_LIGHT_SPOT] = "spot",
                                        NULL};
    luaL_checktype(L, index, LUA_TTABLE);
    lua_getfield(L, index, "kind");
    MoteLightSettings settings = {.kind = (MoteLightKind)luaL_checkoption(L, -1, NULL, kinds)};
    settings.hidden = !boolean_field(L, index, "visible");
    settings.intensity = (float)number_field(L, index, "intensity");
    settings.range = (float)number_field(L, index, "range");
    settings.angle = (float)number_field(L, index, "angle");
    settings.softness = (float)number_field(L, index, "softness");
    settings.shadow_distance = (float)number_field(L, index, "shadow_distance");
    if (boolean_field(L, index, "shadows"))
        settings.shadow_resolution = (int)number_field(L, index, "shadow_resolution");
    numbers_field(L, index, "direction", settings.direction, 3);

    double color[3] = {0};
    numbers_field(L, index, "color", color, 3);
    for (int c = 0; c < 3; c++) settings.color[c] = (float)color[c];
    numbers_field(L, index, "ground_color", color, 3); /* with none, the ground is as the sky */
    for (int c = 0; c < 3; c++) settings.ground_color[c] = (float)color[c];
    return settings;
}

static int light_new(lua_State *L) {
    Placement read;
    MoteHandle handle = {0};
    check_placement(L, 2, &read);
    MoteLightSettings settings = check_settings(L, 4);
    raise_on_error(L, mote_light_add(check_world(L), read.placement, &settings, &handle));
    push_handle(L, handle);
    return 1;
}

static int light_set(lua_State *L) {
    MoteLightSettings settings = check_settings(L, 3);
    mote_light_set(check_world(L), check_light(L), &settings);
    return 0;
}

static int light_destroy(lua_State *L) {
    mote_light_remove(check_world(L), check_light(L));
    return 0;
}

static int light_set_budget(lua_State *L) {
    check_light(L)->budget = to_handle(L, 3);
    return 0;
}

static int particle_lights(lua_State *L) {
    const MoteWorld *world = check_world(L);
    MoteSelection selection = mote_select_all_layers((uint64_t)luaL_optinteger(L, 2, -1));
    lua_Integer count = 0;
    lua_newtable(L);
    for (uint32_t i = 0; world->particle_lights && i < world->particle_lights->arrived.count; i++) {
        if (!mote_selects_group(&selection, world->particle_lights->arrived.items[i].group)) continue;
        MoteGpuLight light = world->particle_lights->arrived.items[i].light;
        lua_createtable(L, 7, 0);
        for (int c = 0; c < 3; c++) {
            lua_pushnumber(L, light.origin[c] + (double)light.position[c]);
            lua_rawseti(L, -2, 1 + c);
            lua_pushnumber(L, light.color[c]);
            lua_rawseti(L, -2, 4 + c);
        }
        lua_pushnumber(L, light.range);
        lua_rawseti(L, -2, 7);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

const luaL_Reg light_methods[] = {
    {"light", light_new},
    {"light_set", light_set},
    {"light_set_budget", light_set_budget},
    {"light_destroy", light_destroy},
    {"particle_lights", particle_lights},
    {NULL, NULL},
};
