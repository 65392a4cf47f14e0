/* Source files that the build packs into the binary (see tools/cmake/embed.cmake). */
#pragma once

#include <stddef.h>
#include <string.h>

/* A table of these ends with a null path. Paths are relative to the repository, and texts end with a zero. */
typedef struct MoteEmbeddedFile {
    const char *path;
    const char *text;
} MoteEmbeddedFile;

static inline const char *mote_embedded_text(const MoteEmbeddedFile *files, const char *path) {
    for (; files->path; files++) {
        if (strcmp(files->path, path) == 0) return files->text;
    }
    return NULL;
}
