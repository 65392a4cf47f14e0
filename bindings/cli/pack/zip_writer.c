#include "bindings/cli/pack/zip_writer.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <zip.h>

#include "runtime/script/mods/zips/memory_file.h"

/* Every entry has the same date and mode, so that the same files give the same zip. unzip takes a name as UTF-8 only
 * from a zip that was made on Unix. */
enum { MADE_ON_UNIX = 3 << 8 | 20, NAMES_IN_UTF8 = 1 << 11, MEMORY_LEVEL = 8 };
static const zip_fileinfo PLAIN_FILE = {.tmz_date = {.tm_mday = 1, .tm_year = 1980}, .external_fa = 0100644UL << 16};

typedef struct Writer {
    zipFile handle;
    MemoryFile file;
} Writer;

static bool finish(Writer *writer) {
    zipFile handle = writer->handle;
    writer->handle = NULL;
    return handle && zipClose(handle, NULL) == ZIP_OK;
}

static int writer_free(lua_State *L) {
    Writer *writer = lua_touserdata(L, 1);
    finish(writer);
    MOTE_FREE(writer->file.bytes);
    return 0;
}

static bool add_file(zipFile handle, const char *name, const char *bytes, size_t count) {
    return zipOpenNewFileInZip4(handle, name, &PLAIN_FILE, NULL, 0, NULL, 0, NULL, Z_DEFLATED, Z_BEST_COMPRESSION, 0,
                                -MAX_WBITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY, NULL, 0, MADE_ON_UNIX,
                                NAMES_IN_UTF8) == ZIP_OK &&
           zipWriteInFileInZip(handle, bytes, (unsigned)count) == ZIP_OK && zipCloseFileInZip(handle) == ZIP_OK;
}

static int write_zip(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    Writer *writer = lua_newuserdatauv(L, sizeof *writer, 0);
    *writer = (Writer){0};
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, writer_free);
    lua_setfield(L, -2, "__close");
    lua_setmetatable(L, -2);
    lua_toclose(L, -1);

    zlib_filefunc64_def functions = memory_file_functions(&writer->file);
    writer->handle = zipOpen2_64("", APPEND_STATUS_CREATE, NULL, &functions);
    bool ok = writer->handle != NULL;
    for (lua_Integer index = 1; ok && lua_geti(L, 1, index) != LUA_TNIL; index++) {
        size_t count = 0;
        lua_getfield(L, -1, "name");
        lua_getfield(L, -2, "bytes");
        const char *bytes = luaL_checklstring(L, -1, &count);
        ok = add_file(writer->handle, luaL_checkstring(L, -2), bytes, count);
        lua_pop(L, 3);
    }
    if (!ok || !finish(writer)) return luaL_error(L, "out of memory");
    lua_pushlstring(L, writer->file.bytes.items, writer->file.bytes.count);
    return 1;
}

void open_zip_writer(lua_State *L) {
    lua_pushcfunction(L, write_zip);
    lua_setfield(L, LUA_REGISTRYINDEX, "mote.write_zip");
}
