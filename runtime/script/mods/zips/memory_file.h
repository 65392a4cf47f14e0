/* A file in memory, for minizip. So a zip may come from a host's reader, and nothing is unpacked to disk. */
#pragma once

#include <unzip.h>

#include "runtime/base/bytes.h"

typedef struct MemoryFile {
    MoteBytes bytes; /* a write grows them */
    size_t position;
} MemoryFile;

/* With these, minizip opens this file, whatever name it is given. */
zlib_filefunc64_def memory_file_functions(MemoryFile *file);
