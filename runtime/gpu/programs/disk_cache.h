/* Keeps program binaries between runs, in $MOTE_CACHE, or else $XDG_CACHE_HOME/mote/programs, or else
 * ~/.cache/mote/programs. An empty MOTE_CACHE turns it off. Processes may share it. Every failure is just a miss. */
#pragma once

#include <stdbool.h>

#include "runtime/base/bytes.h"

/* Beyond this, the least recently used entries are deleted. */
enum { MOTE_DISK_CACHE_BYTES = 64 << 20 };

bool mote_disk_cache_is_on(void);

/* Gives exactly what was written under exactly this key. `value` starts empty, and is the caller's to free. */
bool mote_disk_cache_read(const MoteBytes *key, MoteBytes *value);
void mote_disk_cache_write(const MoteBytes *key, const MoteBytes *value);
