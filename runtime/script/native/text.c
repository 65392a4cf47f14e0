/* Every text file that mote reads is decoded here. A call that fails returns nil and the reason. */
#include "runtime/os/encoding.h"
#include "runtime/script/native/binding.h"

/* Replaces the string at `index` with what `convert` makes of it. */
static MoteStatus replace_string(lua_State *L, int index, MoteTextEncoding encoding,
                                 MoteStatus (*convert)(MoteTextEncoding, const char *, char *, size_t *)) {
    if (encoding == MOTE_TEXT_UNMARKED) return MOTE_OK;
    size_t count = 0;
    const char *in = lua_tolstring(L, index, &count);
    luaL_Buffer buffer;
    MoteStatus status = convert(encoding, in, luaL_buffinitsize(L, &buffer, mote_text_room(count)), &count);
    luaL_pushresultsize(&buffer, count);
    lua_replace(L, index);
    return status;
}

MoteStatus decode_argument(lua_State *L, int index, MoteTextEncoding *encoding) {
    size_t count = 0;
    const char *bytes = luaL_checklstring(L, index, &count);
    *encoding = mote_text_encoding(bytes, count);
    return replace_string(L, index, *encoding, mote_text_decode);
}

static int finish(lua_State *L, MoteStatus status, MoteTextEncoding encoding) {
    lua_settop(L, 1);
    lua_pushinteger(L, encoding);
    if (status == MOTE_OK) return 2;
    lua_pushnil(L);
    lua_pushstring(L, mote_failure());
    return 2;
}

static int decode_text(lua_State *L) {
    MoteTextEncoding encoding = MOTE_TEXT_UNMARKED;
    MoteStatus status = decode_argument(L, 1, &encoding);
    return finish(L, status, encoding);
}

static int encode_text(lua_State *L) {
    luaL_checkstring(L, 1);
    lua_Integer encoding = luaL_checkinteger(L, 2);
    luaL_argcheck(L, encoding >= MOTE_TEXT_UNMARKED && encoding <= MOTE_TEXT_UTF16_BE, 2, "not from decode_text");
    return finish(L, replace_string(L, 1, (MoteTextEncoding)encoding, mote_text_encode), (MoteTextEncoding)encoding);
}

void open_text(lua_State *L) {
    static const luaL_Reg functions[] = {{"decode_text", decode_text}, {"encode_text", encode_text}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
