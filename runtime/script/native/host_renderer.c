/* The game's fog and its own textures. */
#include "runtime/script/native/binding.h"

/* set_fog(r, g, b, a, density, start, length) */
static int set_fog(lua_State *L) {
    double numbers[7];
    check_numbers(L, 2, numbers, 7);
    MoteFog *fog = &check_world(L)->fog;
    for (int c = 0; c < 4; c++) fog->color[c] = (float)numbers[c];
    fog->density = (float)numbers[4];
    fog->start = (float)numbers[5];
    fog->length = (float)numbers[6];
    return 0;
}

/* set_host_texture(number, name, options) gives the reason if it refuses the texture. */
static int set_host_texture(lua_State *L) {
    static const char *const encodings[] = {
        [MOTE_ENCODING_AUTO] = "auto", [MOTE_ENCODING_LINEAR] = "linear", [MOTE_ENCODING_SRGB] = "srgb", NULL};
    uint32_t number = (uint32_t)luaL_checkinteger(L, 2);
    luaL_checktype(L, 4, LUA_TTABLE);
    lua_getfield(L, 4, "encoding");
    MoteHostTextureOptions options = {.name = (GLuint)luaL_checkinteger(L, 3),
                                      .encoding = (MoteEncoding)luaL_checkoption(L, -1, NULL, encodings),
                                      .flips = boolean_field(L, 4, "flip"),
                                      .is_premultiplied = boolean_field(L, 4, "premultiplied"),
                                      .is_live = boolean_field(L, 4, "live")};
    MoteWorld *world = enter_world(L);
    MoteStatus status = mote_host_texture_set(&world->gpu, &world->host_textures, number, options);
    leave_gl(L, status == MOTE_BAD_ARGUMENT ? MOTE_OK : status);
    if (status == MOTE_OK) return 0;
    lua_pushstring(L, mote_failure());
    return 1;
}

/* Gives the number of a texture whose problem has not been told, and that problem. */
static int take_host_texture_problem(lua_State *L) {
    MoteHostTextures *hosts = &check_world(L)->host_textures;
    for (uint32_t i = 0; i < hosts->all.count; i++) {
        if (!hosts->all.items[i].is_untold) continue;
        lua_pushinteger(L, i + 1);
        lua_pushstring(L, hosts->all.items[i].problem);
        hosts->all.items[i].is_untold = false;
        return 2;
    }
    return 0;
}

static int take_host_texture_resize(lua_State *L) {
    MoteHostTextures *hosts = &check_world(L)->host_textures;
    lua_pushboolean(L, hosts->has_untold_resize);
    hosts->has_untold_resize = false;
    return 1;
}

const luaL_Reg host_renderer_methods[] = {
    {"set_fog", set_fog},
    {"set_host_texture", set_host_texture},
    {"take_host_texture_problem", take_host_texture_problem},
    {"take_host_texture_resize", take_host_texture_resize},
    {NULL, NULL},
};
