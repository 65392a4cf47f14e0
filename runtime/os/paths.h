/* Where things are on this system. Each function returns false, and leaves an empty path, if it finds nothing. */
#pragma once

#include <stdbool.h>

#include "runtime/base/portable.h"

typedef struct MotePath {
    char text[4096];
} MotePath;

/* Writes a path as printf would. It fails for one that is too long. */
MOTE_PRINTF(2, 3) bool mote_path_format(MotePath *path, const char *format, ...);

/* The absolute path of an existing file or folder, with no links in it. */
bool mote_real_path(const char *path, MotePath *real);

/* The path in an environment variable. It gives whether the variable is set, and the path is empty if it is too long.
 */
bool mote_path_from_environment(const char *name, MotePath *path);

bool mote_working_folder(MotePath *folder);

/* The user's folder for caches: $XDG_CACHE_HOME, or else ~/.cache. */
bool mote_cache_folder(MotePath *folder);

/* The folder of the program or shared library that holds this code. A library that was loaded by a relative path is
 * found only until the working folder changes. */
bool mote_binary_folder(MotePath *folder);

/* A path that starts the running program again, even if its file has been replaced. */
#define MOTE_OWN_PROGRAM "/proc/self/exe"
