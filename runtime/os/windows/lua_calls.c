#define MOTE_DEFINES_LUA_CALLS
#include "runtime/os/windows/lua_calls.h"

#include <io.h>

static int with_errno(int failure) {
    if (failure) errno = failure;
    return failure ? -1 : 0;
}

/* Lua opens a precompiled chunk again to make it binary, which it already is. */
FILE *mote_lua_freopen(const char *path, const char *mode, FILE *stream) {
    (void)fclose(stream);
    return mote_file_open(path, mode);
}

int mote_lua_remove(const char *path) { return with_errno(mote_file_remove(path)); }

int mote_lua_rename(const char *from, const char *to) { return with_errno(mote_file_rename(from, to)); }

static bool make_temporary_file(wchar_t path[MAX_PATH]) {
    wchar_t folder[MAX_PATH + 1];
    return GetTempPathW(MOTE_COUNT(folder), folder) && GetTempFileNameW(folder, L"lua", 0, path);
}

/* The C library's temporary files are in the root of the drive, where a user may not write. */
bool mote_lua_tmpnam(char path[sizeof(MotePath)]) {
    wchar_t wide[MAX_PATH];
    MotePath narrow;
    if (!make_temporary_file(wide) || !mote_narrow_path(wide, &narrow)) return false;
    memcpy(path, narrow.text, sizeof narrow.text);
    return true;
}

FILE *mote_lua_tmpfile(void) {
    wchar_t path[MAX_PATH];
    return make_temporary_file(path) ? _wfopen(path, L"w+bD") : NULL;
}

/* The text lasts until the thread's next call. */
char *mote_lua_getenv(const char *name) {
    static _Thread_local char *value;
    free(value);
    value = mote_environment_text(name);
    return value;
}

int mote_lua_system(const char *command) {
    if (!command) return _wsystem(NULL);
    wchar_t *wide = mote_wide_text(command);
    int status = wide ? _wsystem(wide) : with_errno(ENOMEM);
    free(wide);
    /* Lua takes any errno to mean that the command did not start, and the search for cmd.exe leaves one. */
    if (status != -1) errno = 0;
    return status;
}

FILE *mote_lua_popen(const char *command, const char *mode) {
    wchar_t *wide = mote_wide_text(command);
    FILE *stream = wide ? _wpopen(wide, mode[0] == 'r' ? L"rb" : L"wb") : NULL;
    free(wide);
    return stream;
}

static HANDLE console_of(FILE *stream) {
    if ((stream != stdout && stream != stderr) || _fileno(stream) < 0) return NULL;
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
    DWORD mode;
    return GetConsoleMode(handle, &mode) ? handle : NULL;
}

/* A console shows UTF-16 rightly in any code page. */
size_t mote_lua_fwrite(const void *items, size_t size, size_t count, FILE *stream) {
    HANDLE console = console_of(stream);
    size_t bytes = size * count;
    wchar_t *wide = console && bytes > 0 && bytes < INT_MAX ? malloc(bytes * sizeof *wide) : NULL;
    if (!wide) return fwrite(items, size, count, stream);
    (void)fflush(stream);
    DWORD length = (DWORD)MultiByteToWideChar(CP_UTF8, 0, items, (int)bytes, wide, (int)bytes);
    bool is_written = WriteConsoleW(console, wide, length, &length, NULL);
    free(wide);
    return is_written ? count : 0;
}

/* Each of Lua's formats has one %s. */
void mote_lua_report(const char *format, const char *text) {
    const char *place = strstr(format, "%s");
    mote_lua_fwrite(format, 1, (size_t)(place - format), stderr);
    mote_lua_fwrite(text, 1, strlen(text), stderr);
    mote_lua_fwrite(place + 2, 1, strlen(place + 2), stderr);
    (void)fflush(stderr);
}

/* A bare name is left for Windows to search for. */
HMODULE mote_lua_load_library(const char *path) {
    MoteWidePath full;
    if (strpbrk(path, "/\\") && mote_wide_path(path, &full) == 0) return LoadLibraryW(full.text);
    wchar_t *wide = mote_wide_text(path);
    HMODULE library = wide ? LoadLibraryW(wide) : NULL;
    free(wide);
    return library;
}

/* Lua cannot start without an answer. Where the path is too long for it, the working folder stands in. */
DWORD mote_lua_program_path(char *path, DWORD room) {
    wchar_t wide[sizeof(MotePath)];
    char *text = GetModuleFileNameW(NULL, wide, MOTE_COUNT(wide)) ? mote_narrow_text(wide) : NULL;
    int length = snprintf(path, room, "%s", text && strlen(text) < room ? text : ".\\lua.exe");
    free(text);
    return (DWORD)length;
}
