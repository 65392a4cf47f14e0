/* The build puts this before each of Lua's own source files. Lua then takes UTF-8 for paths, commands, the environment
 * and the console, whatever the process's code page. As on Linux, files are binary, and os.rename replaces a file. */
#pragma once

#include <stdio.h>
#include <string.h>

#include "runtime/os/files.h"
#include "runtime/os/windows/system.h"

FILE *mote_lua_freopen(const char *path, const char *mode, FILE *stream);
int mote_lua_remove(const char *path);
int mote_lua_rename(const char *from, const char *to);
bool mote_lua_tmpnam(char path[sizeof(MotePath)]);
FILE *mote_lua_tmpfile(void);
char *mote_lua_getenv(const char *name);
int mote_lua_system(const char *command);
FILE *mote_lua_popen(const char *command, const char *mode);
size_t mote_lua_fwrite(const void *items, size_t size, size_t count, FILE *stream);
void mote_lua_report(const char *format, const char *text);
HMODULE mote_lua_load_library(const char *path);
DWORD mote_lua_program_path(char *path, DWORD room);

#ifndef MOTE_DEFINES_LUA_CALLS
#define fopen mote_file_open
#define freopen mote_lua_freopen
#define remove mote_lua_remove
#define rename mote_lua_rename
#define strerror mote_file_error
#define tmpfile mote_lua_tmpfile
#define getenv mote_lua_getenv
#define system mote_lua_system
#undef _popen
#define _popen mote_lua_popen
#define fwrite mote_lua_fwrite
#define LoadLibraryExA(path, file, flags) mote_lua_load_library(path)
#define GetModuleFileNameA(module, path, room) mote_lua_program_path(path, room)
#define LUA_TMPNAMBUFSIZE sizeof(MotePath)
#define lua_tmpnam(path, failed) ((failed) = !mote_lua_tmpnam(path))
#define lua_writestringerror mote_lua_report
#endif
