/* Finds or makes an OpenGL context, and learns its limits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "runtime/base/status.h"

/* Finds a GL function by its name, or gives null: SDL_GL_GetProcAddress, behind a function that takes `user`. */
typedef void *MoteLoadFunction(void *user, const char *name);

typedef struct MoteLoader {
    MoteLoadFunction *load;
    void *user;
} MoteLoader;

/* The functions that a context was found to have. */
typedef struct MoteFunctions {
    MoteLoader loader;
    uint64_t hash; /* of which they are */
} MoteFunctions;

/* How particles are stored and stepped: in storage buffers by compute shaders, or in textures by fragment shaders. */
typedef enum MoteBackend { MOTE_BACKEND_AUTO, MOTE_BACKEND_COMPUTE, MOTE_BACKEND_FRAGMENT } MoteBackend;

/* In texels, of a texture that stands for a storage buffer on the fragment back end. */
enum { MOTE_STORAGE_WIDTH = 2048 };

/* What decides which state a context has. */
typedef struct MoteFeatures {
    bool is_hosts; /* and not mote's own offscreen one */
    bool is_compatible;
    bool is_es; /* OpenGL ES or WebGL */
    bool has_clip_control, has_query_buffers, has_depth_bounds, has_depth_clamp, has_direct_access;
    int version;           /* of OpenGL or of OpenGL ES, as GLAD_MAKE_VERSION gives it */
    int most_draw_buffers; /* that a host can have set */
    int viewports;         /* 0 where they have no indices */
} MoteFeatures;

typedef struct MoteContext {
    void *handle;    /* EGL's or GLX's */
    uint64_t serial; /* counts the contexts that have been opened */
    MoteFunctions functions;
    MoteFeatures features;
    MoteBackend backend; /* never MOTE_BACKEND_AUTO */
    char renderer[128];
    bool software;
    bool reports_resets; /* see reset.h */
    bool compiles_in_background;
    bool compiles_at_first_use; /* see programs/first_use.h */
    bool packs_accumulators;    /* shaders have 64-bit atomics, and PACKED_ACCUMULATORS defined */
    uint64_t block_bytes;       /* the largest storage block */
    uint64_t accumulator_bytes; /* the largest that is also a buffer texture of words */
    uint64_t memory_bytes;      /* what particles and textures may take in all */
    int texture_size;
    int texture_layers;
    int draw_buffers;  /* that one fragment pass may write */
    float splat_limit; /* the default for this kind of GPU, and 0 on the fragment back end */
} MoteContext;

/* For the contexts that are opened from now on, each of which keeps its own. With null, EGL finds the functions. */
void mote_context_set_loader(MoteLoadFunction *load, void *user);

/* Describes the context that has been entered, or else enters the current one. With none current, it uses the process's
 * offscreen one, made on first need. A context that has been entered keeps its back end. */
MoteStatus mote_context_open(MoteContext *context, MoteBackend backend);

/* Call before any GL work. The offscreen context is made current; a host's must be so already. It fails
 * for good once the context has been lost to a reset. */
MoteStatus mote_context_enter(const MoteContext *context);

/* The same, for freeing what was made under a context, which may have been lost. */
MoteStatus mote_context_enter_to_free(const MoteContext *context);

/* Its handle is null between calls. */
const MoteContext *mote_context_entered(void);
uint64_t mote_context_last_serial(void);

/* Gives the host its state back. Call it before any of the host's code can run, which in Lua is before any allocation.
 * One ends any number of enters, or none. */
void mote_context_leave(void);

/* Runs the current context's deferred deletions, as entering it does. See deferred_delete.h. */
void mote_context_collect(void);

/* Loads the functions of a current context that mote has made and will not open. */
bool mote_context_load_own(void);
