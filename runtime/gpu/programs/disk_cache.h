/* Keeps program binaries between runs, in the folder that a world has chosen, or else $MOTE_CACHE, or else
 * $XDG_CACHE_HOME/mote/programs, or else ~/.cache/mote/programs. An empty choice or MOTE_CACHE turns it off. Processes
 * may share it. Every failure is just a miss. */
#pragma once

#include <stdbool.h>

#include "runtime/base/bytes.h"

/* Beyond this, the least recently used entries are deleted. */
enum { MOTE_DISK_CACHE_BYTES = 64 << 20 };

/* The path ends in a slash, and is the caller's to free. It is null if the cache is off. `chosen` may be null. */
char *mote_disk_cache_find(const char *chosen);

/* Gives exactly what was written under exactly this key. `value` starts empty, and is the caller's to free. These two
 * take a null folder too. */
bool mote_disk_cache_read(const char *folder, const MoteBytes *key, MoteBytes *value);
void mote_disk_cache_write(const char *folder, const MoteBytes *key, const MoteBytes *value);
