#include "runtime/script/native/post_process.h"

/* Its first argument is the world whose context it is to be in, or nil for the current one. */
static int target_new(lua_State *L) {
    static const char *const formats[] = {"rgba32f", "rgba16f", "rgba8", NULL};
    int width = (int)luaL_checkinteger(L, 2);
    int height = (int)luaL_checkinteger(L, 3);
    MoteFormat format = (MoteFormat)luaL_checkoption(L, 4, NULL, formats);
    MoteTarget **target = lua_newuserdatauv(L, sizeof(MoteTarget *), 0);
    *target = NULL;
    luaL_setmetatable(L, TARGET_TYPE);
    if (!lua_isnil(L, 1)) enter_world(L);
    leave_gl(L, mote_target_create(width, height, format, target));
    note_outside_memory(L, sizeof(vec4) * (size_t)width * (size_t)height);
    return 1;
}

static int target_finalize(lua_State *L) {
    MoteTarget **target = luaL_checkudata(L, 1, TARGET_TYPE);
    if (*target) mote_context_discard(&(*target)->deferred_delete);
    *target = NULL;
    return 0;
}

static int target_destroy(lua_State *L) {
    MoteTarget *target = check_target(L, 1);
    raise_on_error(L, mote_context_enter_to_free(&target->context));
    mote_target_destroy(target);
    *(MoteTarget **)lua_touserdata(L, 1) = NULL;
    mote_context_leave();
    return 0;
}

static int target_clear(lua_State *L) {
    float color[4] = {[3] = (float)luaL_checknumber(L, 5)};
    check_vec3(L, 2, color);
    return leave_gl(L, mote_target_clear(check_target(L, 1), color));
}

static int target_image(lua_State *L) {
    static const char *const spaces[] = {[MOTE_BLEND_SPACE_LINEAR] = "linear", [MOTE_BLEND_SPACE_SRGB] = "srgb", NULL};
    MoteBlendSpace space = (MoteBlendSpace)luaL_checkoption(L, 3, NULL, spaces);
    const MoteSurface *processed = check_post_processed(L, 1);
    MoteImage *image = push_image(L);
    raise_on_error(L, mote_context_enter(&check_target(L, 1)->context));
    leave_gl(L, mote_surface_read(processed, space, image));
    note_outside_memory(L, 4 * (size_t)image->width * (size_t)image->height);
    return 1;
}

void open_target(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"destroy", target_destroy}, {"clear", target_clear}, {"image", target_image}, {NULL, NULL}};
    define_type(L, TARGET_TYPE, methods, target_finalize);
    lua_pushcfunction(L, target_new);
    lua_setfield(L, -2, "target");
}
