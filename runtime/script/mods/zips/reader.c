/* Reads a zip that is in a string. contents.lua decides what it may hold. A call that fails returns nil. */
#include "runtime/script/mods/zips/reader.h"

#include <unzip.h>

#include "runtime/script/mods/zips/memory_file.h"
#include "runtime/script/native/binding.h"

#define ZIP_TYPE "mote.core.zip"

/* Its user value is the string. */
typedef struct Zip {
    unzFile handle;
    MemoryFile file;
} Zip;

static unzFile check_handle(lua_State *L) { return ((Zip *)luaL_checkudata(L, 1, ZIP_TYPE))->handle; }

static int zip_free(lua_State *L) {
    Zip *zip = luaL_checkudata(L, 1, ZIP_TYPE);
    if (zip->handle) unzClose(zip->handle);
    zip->handle = NULL;
    return 0;
}

/* How many entries it says that it has. */
static int zip_count(lua_State *L) {
    unz_global_info64 info;
    if (unzGetGlobalInfo64(check_handle(L), &info) != UNZ_OK) return 0;
    lua_pushnumber(L, (lua_Number)info.number_entry);
    return 1;
}

/* A size that lies may not fit an integer. */
static void set_number(lua_State *L, const char *name, ZPOS64_T number) {
    lua_pushinteger(L, (lua_Integer)MOTE_MIN(number, (ZPOS64_T)1 << 48));
    lua_setfield(L, -2, name);
}

static bool push_entry(lua_State *L, unzFile handle) {
    enum { LONGEST_NAME = 1024, LONGEST_EXTRA = 2048 };
    char name[LONGEST_NAME];
    char extra[LONGEST_EXTRA];
    unz_file_info64 info;
    if (unzGetCurrentFileInfo64(handle, &info, name, sizeof name, extra, sizeof extra, NULL, 0) != UNZ_OK) return false;
    lua_createtable(L, 0, 8);
    lua_pushlstring(L, name, MOTE_MIN((size_t)info.size_filename, sizeof name));
    lua_setfield(L, -2, "name");
    lua_pushlstring(L, extra, MOTE_MIN((size_t)info.size_file_extra, sizeof extra));
    lua_setfield(L, -2, "extra");
    set_number(L, "offset", unzGetOffset64(handle));
    set_number(L, "size", info.uncompressed_size);
    set_number(L, "packed_size", info.compressed_size);
    set_number(L, "checksum", info.crc);
    set_number(L, "method", info.compression_method);
    set_number(L, "flags", info.flag);
    return true;
}

/* entries(count) lists that many. */
static int zip_entries(lua_State *L) {
    unzFile handle = check_handle(L);
    lua_Integer count = luaL_checkinteger(L, 2);
    lua_newtable(L);
    for (lua_Integer index = 1; index <= count; index++) {
        if ((index == 1 ? unzGoToFirstFile : unzGoToNextFile)(handle) != UNZ_OK || !push_entry(L, handle)) return 0;
        lua_seti(L, -2, index);
    }
    return 1;
}

/* Unpacks the entry at an offset, which with its size is among the arguments. It fails unless that has this size and
 * the right checksum. With no buffer, the bytes are dropped. */
static bool unpack(lua_State *L, luaL_Buffer *buffer) {
    enum { PIECE = 1 << 14 };
    char dropped[PIECE];
    unzFile handle = check_handle(L);
    ZPOS64_T offset = (ZPOS64_T)luaL_checkinteger(L, 2);
    lua_Integer left = luaL_checkinteger(L, 3);
    luaL_argcheck(L, left >= 0 && left < INT32_MAX, 3, "not a file's size");
    char *into = buffer ? luaL_buffinitsize(L, buffer, (size_t)left) : dropped;
    if (unzSetOffset64(handle, offset) != UNZ_OK || unzOpenCurrentFile(handle) != UNZ_OK) return false;
    while (left > 0) {
        int wanted = (int)(buffer ? left : MOTE_MIN(left, (lua_Integer)PIECE));
        if (unzReadCurrentFile(handle, into, (unsigned)wanted) != wanted) break;
        left -= wanted;
    }
    return unzCloseCurrentFile(handle) == UNZ_OK && left == 0;
}

static int zip_is_sound(lua_State *L) {
    lua_pushboolean(L, unpack(L, NULL));
    return 1;
}

static int zip_read(lua_State *L) {
    luaL_Buffer buffer;
    if (!unpack(L, &buffer)) return 0;
    luaL_pushresultsize(&buffer, (size_t)lua_tointeger(L, 3));
    return 1;
}

static int zip_open(lua_State *L) {
    size_t count = 0;
    const char *bytes = luaL_checklstring(L, 1, &count);
    luaL_argcheck(L, count < INT32_MAX, 1, "too large");
    Zip *zip = lua_newuserdatauv(L, sizeof *zip, 1);
    *zip = (Zip){.file = {.bytes = {.items = (char *)bytes, .count = (uint32_t)count}}};
    luaL_setmetatable(L, ZIP_TYPE);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    zlib_filefunc64_def functions = memory_file_functions(&zip->file);
    zip->handle = unzOpen2_64("", &functions);
    return zip->handle != NULL;
}

void open_zips(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"count", zip_count}, {"entries", zip_entries}, {"is_sound", zip_is_sound}, {"read", zip_read}, {NULL, NULL}};
    define_type(L, ZIP_TYPE, methods, zip_free);
    lua_pushcfunction(L, zip_open);
    lua_setfield(L, -2, "open_zip");
}
