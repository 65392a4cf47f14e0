/* Finds or makes an OpenGL context, and learns its limits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "runtime/status.h"

typedef struct MoteContext {
    void *handle; /* EGL's or GLX's */
    char renderer[128];
    bool software;
    uint64_t block_bytes;  /* the largest storage block */
    uint64_t light_bytes;  /* the largest that is also a buffer texture of words */
    uint64_t memory_bytes; /* what particles and textures may take in all */
    int texture_size;
    int texture_layers;
    float splat_limit; /* the default for this kind of GPU */
} MoteContext;

/* Describes the current context. With none current, it uses the process's offscreen one, made on first need. */
MoteStatus mote_context_open(MoteContext *context);

/* Call before any GL work. The offscreen context is made current; a host's must be so already. */
MoteStatus mote_context_enter(const MoteContext *context);

/* What a finalizer leaves behind: `destroy(object)` runs at the next `mote_context_collect` under that context. */
typedef struct MoteGarbage {
    void *context;
    void *object;
    void (*destroy)(void *object);
    struct MoteGarbage *next;
} MoteGarbage;

void mote_context_discard(MoteGarbage *garbage);
void mote_context_collect(void);
