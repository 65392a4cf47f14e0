#include "runtime/assets/workspace.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_UNITS = 1 << 13 };

typedef struct Chunk {
    struct Chunk *older;
    size_t units, used;
    max_align_t memory[];
} Chunk;

static _Thread_local struct {
    bool running;
    jmp_buf escape;
    Chunk *newest;
} workspace;

bool mote_workspace_run(void (*work)(void *data), void *data) {
    workspace.running = true;
    if (setjmp(workspace.escape) == 0) work(data);
    bool finished = workspace.running;
    workspace.running = false;
    while (workspace.newest) {
        Chunk *chunk = workspace.newest;
        workspace.newest = chunk->older;
        free(chunk);
    }
    return finished;
}

static Chunk *add_chunk(size_t units) {
    Chunk *chunk = malloc(sizeof *chunk + units * sizeof(max_align_t));
    if (!chunk) {
        workspace.running = false;
        longjmp(workspace.escape, 1);
    }
    *chunk = (Chunk){.older = workspace.newest, .units = units};
    return workspace.newest = chunk;
}

void *mote_workspace_allocate(size_t bytes) {
    if (!workspace.running) return malloc(bytes);
    size_t units = bytes / sizeof(max_align_t) + 1;
    Chunk *chunk = workspace.newest;
    if (!chunk || chunk->units - chunk->used < units) chunk = add_chunk(units > CHUNK_UNITS ? units : CHUNK_UNITS);
    chunk->used += units;
    return &chunk->memory[chunk->used - units];
}

void *mote_workspace_resize(void *block, size_t old_bytes, size_t bytes) {
    if (!workspace.running) return realloc(block, bytes);
    void *resized = mote_workspace_allocate(bytes);
    return block ? memcpy(resized, block, old_bytes < bytes ? old_bytes : bytes) : resized;
}

void mote_workspace_free(void *block) {
    if (!workspace.running) free(block);
}
