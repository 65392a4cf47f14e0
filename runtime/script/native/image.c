#include "runtime/script/native/binding.h"

MoteImage *push_image(lua_State *L) {
    MoteImage *image = lua_newuserdatauv(L, sizeof *image, 0);
    *image = (MoteImage){0};
    luaL_setmetatable(L, IMAGE_TYPE);
    return image;
}

static MoteImage *check_image(lua_State *L) { return luaL_checkudata(L, 1, IMAGE_TYPE); }

static int image_new(lua_State *L) {
    int width = (int)luaL_checkinteger(L, 1);
    int height = (int)luaL_checkinteger(L, 2);
    raise_on_error(L, mote_image_create(push_image(L), width, height));
    note_outside_memory(L, 4 * (size_t)width * (size_t)height);
    return 1;
}

static int image_decode(lua_State *L) {
    size_t count = 0;
    const char *bytes = luaL_checklstring(L, 1, &count);
    if (mote_image_decode(push_image(L), bytes, count) == MOTE_OK) return 1;
    lua_pushnil(L);
    lua_pushstring(L, mote_failure());
    return 2;
}

static int image_finalize(lua_State *L) {
    mote_image_free(check_image(L));
    return 0;
}

static int image_size(lua_State *L) {
    lua_pushinteger(L, check_image(L)->width);
    lua_pushinteger(L, check_image(L)->height);
    return 2;
}

static uint8_t *check_pixel(lua_State *L) {
    const MoteImage *image = check_image(L);
    lua_Number x = floor(luaL_checknumber(L, 2));
    lua_Number y = floor(luaL_checknumber(L, 3));
    if (!(x >= 0 && x < image->width && y >= 0 && y < image->height)) {
        raise_message(L, lua_pushfstring(L, "pixel (%s, %s) is outside an image of %dx%d, which counts from 0",
                                         lua_tostring(L, 2), lua_tostring(L, 3), image->width, image->height));
    }
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

static int image_pixel(lua_State *L) {
    const uint8_t *pixel = check_pixel(L);
    for (int c = 0; c < 4; c++) lua_pushinteger(L, pixel[c]);
    return 4;
}

static int image_set_pixel(lua_State *L) {
    uint8_t *pixel = check_pixel(L);
    for (int c = 0; c < 4; c++) pixel[c] = (uint8_t)lrint(fmin(255, fmax(0, luaL_checknumber(L, 4 + c))));
    return 0;
}

static int image_paste(lua_State *L) {
    mote_image_paste(check_image(L), luaL_checkudata(L, 2, IMAGE_TYPE), (int)luaL_checkinteger(L, 3),
                     (int)luaL_checkinteger(L, 4));
    return 0;
}

static int make_string(lua_State *L) {
    lua_pushlstring(L, lua_touserdata(L, 1), (size_t)lua_tointeger(L, 2));
    return 1;
}

/* Pushes the string or an error, and whether it is the string. */
static void push_bytes(void *state, void *bytes, int count) {
    lua_pushcfunction(state, make_string);
    lua_pushlightuserdata(state, bytes);
    lua_pushinteger(state, count);
    lua_pushboolean(state, lua_pcall(state, 2, 1, 0) == LUA_OK);
}

static int image_encode(lua_State *L) {
    raise_on_error(L, mote_image_encode(check_image(L), push_bytes, L));
    bool made = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return made ? 1 : lua_error(L);
}

void open_image(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"size", image_size},   {"pixel", image_pixel},   {"set_pixel", image_set_pixel},
        {"paste", image_paste}, {"encode", image_encode}, {NULL, NULL},
    };
    static const luaL_Reg functions[] = {{"image", image_new}, {"decode_image", image_decode}, {NULL, NULL}};
    define_type(L, IMAGE_TYPE, methods, image_finalize);
    luaL_setfuncs(L, functions, 0);
}
