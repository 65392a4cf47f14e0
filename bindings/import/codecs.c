#include "bindings/import/codecs.h"

#define ZLIB_CONST
#include <cJSON.h>
#include <expat.h>
#include <limits.h>
#include <zlib.h>

#include "runtime/script/native/binding.h"

static const char *check_bytes(lua_State *L, int *count) {
    size_t length = 0;
    const char *bytes = luaL_checklstring(L, 1, &length);
    luaL_argcheck(L, length <= INT_MAX, 1, "too long");
    *count = (int)length;
    return bytes;
}

static int fail(lua_State *L, const char *reason) {
    lua_pushnil(L);
    lua_pushstring(L, reason);
    return 2;
}

enum { ON_OPEN = 2, ON_CLOSE, ON_TEXT };

/* Once it has stopped, the reason is on top of the stack. */
typedef struct XmlReading {
    lua_State *L;
    XML_Parser parser;
    bool stopped;
} XmlReading;

static void stop(XmlReading *reading) {
    reading->stopped = true;
    XML_StopParser(reading->parser, XML_FALSE);
}

/* An error must not unwind through expat. */
static void call_handler(XmlReading *reading, int handler, int arguments) {
    lua_pushvalue(reading->L, handler);
    lua_insert(reading->L, -1 - arguments);
    if (lua_pcall(reading->L, arguments, 0, 0) != LUA_OK) stop(reading);
}

static void open_element(void *data, const XML_Char *name, const XML_Char **attributes) {
    XmlReading *reading = data;
    if (reading->stopped) return;
    lua_pushstring(reading->L, name);
    lua_newtable(reading->L);
    for (; *attributes; attributes += 2) {
        lua_pushstring(reading->L, attributes[1]);
        lua_setfield(reading->L, -2, attributes[0]);
    }
    lua_pushinteger(reading->L, (lua_Integer)XML_GetCurrentLineNumber(reading->parser));
    call_handler(reading, ON_OPEN, 3);
}

static void close_element(void *data, const XML_Char *name) {
    (void)name;
    XmlReading *reading = data;
    if (!reading->stopped) call_handler(reading, ON_CLOSE, 0);
}

static void add_text(void *data, const XML_Char *text, int count) {
    XmlReading *reading = data;
    if (reading->stopped) return;
    lua_pushlstring(reading->L, text, (size_t)count);
    call_handler(reading, ON_TEXT, 1);
}

/* Entities can be declared only in the document itself, since expat is given no way to load anything. */
static void refuse_declarations(void *data, const XML_Char *name, const XML_Char *system_id, const XML_Char *public_id,
                                int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    XmlReading *reading = data;
    if (!has_declarations) return;
    lua_pushliteral(reading->L, "its DOCTYPE has declarations, and XML entities are not read");
    stop(reading);
}

static int parse_xml(lua_State *L) {
    int count = 0;
    const char *text = check_bytes(L, &count);
    XmlReading reading = {L, XML_ParserCreate(NULL), false};
    if (!reading.parser) return luaL_error(L, "not enough memory");
    XML_SetUserData(reading.parser, &reading);
    XML_SetElementHandler(reading.parser, open_element, close_element);
    XML_SetCharacterDataHandler(reading.parser, add_text);
    XML_SetStartDoctypeDeclHandler(reading.parser, refuse_declarations);
    /* What fails only once it is known that no more will come was cut short. */
    bool is_sound = XML_Parse(reading.parser, text, count, false) == XML_STATUS_OK;
    bool is_whole = is_sound && XML_Parse(reading.parser, "", 0, true) == XML_STATUS_OK;
    enum XML_Error error = XML_GetErrorCode(reading.parser);
    lua_Integer line = (lua_Integer)XML_GetCurrentLineNumber(reading.parser);
    XML_ParserFree(reading.parser);
    if (is_whole) return 0;
    if (!reading.stopped)
        lua_pushfstring(L, "the XML is %s (%s)", is_sound ? "cut short" : "broken", XML_ErrorString(error));
    lua_pushinteger(L, line);
    return 2;
}

/* NOLINTNEXTLINE(misc-no-recursion): cJSON limits the depth. */
static void push_json(lua_State *L, const cJSON *value) {
    luaL_checkstack(L, 3, NULL);
    if (cJSON_IsNumber(value)) {
        lua_pushnumber(L, value->valuedouble);
    } else if (cJSON_IsString(value)) {
        lua_pushstring(L, value->valuestring);
    } else if (cJSON_IsArray(value) || cJSON_IsObject(value)) {
        lua_newtable(L);
        lua_Integer count = 0;
        for (const cJSON *item = value->child; item; item = item->next) {
            push_json(L, item);
            if (item->string) {
                lua_setfield(L, -2, item->string);
            } else {
                lua_seti(L, -2, ++count);
            }
        }
    } else {
        lua_pushboolean(L, cJSON_IsTrue(value));
    }
}

static int parse_json(lua_State *L) {
    int count = 0;
    const char *text = check_bytes(L, &count);
    cJSON *value = cJSON_ParseWithLength(text, (size_t)count);
    if (!value) return 0;
    push_json(L, value);
    cJSON_Delete(value);
    return 1;
}

static int inflate_bytes(lua_State *L) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32, PIECE = 1 << 16 };
    int count = 0;
    z_stream stream = {.next_in = (const Bytef *)check_bytes(L, &count)};
    stream.avail_in = (uInt)count;
    uLong most = (uLong)luaL_checkinteger(L, 2);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    int status = inflateInit2(&stream, ZLIB_OR_GZIP);
    while (status == Z_OK && stream.total_out <= most) {
        stream.next_out = (Bytef *)luaL_prepbuffsize(&buffer, PIECE);
        stream.avail_out = PIECE;
        status = inflate(&stream, Z_NO_FLUSH);
        luaL_addsize(&buffer, PIECE - stream.avail_out);
    }
    inflateEnd(&stream);
    if (stream.total_out > most) return fail(L, lua_pushfstring(L, "unpacks to more than %d MiB", (int)(most >> 20)));
    if (status != Z_STREAM_END) return fail(L, status == Z_BUF_ERROR ? "is cut short" : "is corrupt");
    luaL_pushresult(&buffer);
    return 1;
}

static int measure_image(lua_State *L) {
    int count = 0;
    const char *bytes = check_bytes(L, &count);
    int width = 0;
    int height = 0;
    if (mote_image_measure(bytes, (size_t)count, &width, &height) != MOTE_OK) return fail(L, mote_failure());
    lua_pushinteger(L, width);
    lua_pushinteger(L, height);
    return 2;
}

void open_codecs(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"parse_xml", parse_xml},         {"parse_json", parse_json},   {"inflate", inflate_bytes},
        {"measure_image", measure_image}, {"decode_tiff", decode_tiff}, {NULL, NULL},
    };
    luaL_newlib(L, functions);
    lua_setfield(L, LUA_REGISTRYINDEX, "mote.codecs");
}
