/* Where things are on this system. Each function returns false, and leaves an empty path, if it finds nothing. Paths
 * are UTF-8. On Windows they may be given with either slash, and come back as C:/folder or //server/share/folder. */
#pragma once

#include <stdbool.h>

#include "runtime/base/portable.h"

typedef struct MotePath {
    char text[4096];
} MotePath;

/* Writes a path as printf would. It fails for one that is too long. */
MOTE_PRINTF(2, 3) bool mote_path_format(MotePath *path, const char *format, ...);

/* The absolute path of an existing file or folder, with no links in it, and with the letter case that the disk has. */
bool mote_real_path(const char *path, MotePath *real);

/* The path in an environment variable. It gives whether the variable is set, and the path is empty if it is too long.
 */
bool mote_path_from_environment(const char *name, MotePath *path);

bool mote_working_folder(MotePath *folder);

/* The user's folder for caches: $XDG_CACHE_HOME, or else ~/.cache. On Windows it is %LOCALAPPDATA%. */
bool mote_cache_folder(MotePath *folder);

/* $TMPDIR, or else /tmp. On Windows it is %TMP%. */
bool mote_temporary_folder(MotePath *folder);

/* The same text for all the paths that differ only in letter case, if the system ignores case. */
bool mote_path_fold_case(const char *path, MotePath *folded);

/* On Windows, a path that is not valid UTF-8 is taken to be in the system's code page, as one from a stock lua.exe is.
 * Every function that takes a path reads it so. */
bool mote_path_to_utf8(const char *path, MotePath *utf8);

/* The folder of the program or shared library that holds this code. A library that was loaded by a relative path is
 * found only until the working folder changes. */
bool mote_binary_folder(MotePath *folder);

/* With this path, `mote_child_process_start` starts the running program again, on any system. */
#define MOTE_OWN_PROGRAM "/proc/self/exe"
