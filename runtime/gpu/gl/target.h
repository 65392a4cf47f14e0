/* Where a draw goes: an offscreen target of our own, or whatever framebuffer the host has bound. */
#pragma once

#include "runtime/assets/image.h"
#include "runtime/gpu/gl/device.h"

typedef struct MoteSurface {
    GLuint framebuffer;
    int x, y, width, height;
    GLuint color_texture; /* 0 where it is not known */
    GLenum color_format;
    GLuint depth_texture; /* 0 where depth cannot be sampled */
    bool has_depth;       /* whether its depth may hide anything */
    bool gamma_space;     /* it holds sRGB bytes that GL does not know to be so, and shaders must encode them */
    bool clamps;          /* it holds only values up to 1 */
    bool is_multisampled;
    bool is_hosts;
} MoteSurface;

typedef enum MoteFormat { MOTE_FORMAT_RGBA32F, MOTE_FORMAT_RGBA16F, MOTE_FORMAT_RGBA8 } MoteFormat;

typedef struct MotePostProcessor MotePostProcessor;

typedef struct MoteTarget {
    MoteContext context;
    MoteDeferredDelete deferred_delete;
    MoteSurface surface;

    /* render/post_process.c sets these when the target is first post-processed. */
    MotePostProcessor *post_processor;
    void (*destroy_post_processor)(MotePostProcessor *post_processor);
} MoteTarget;

/* Starts out opaque black. */
MoteStatus mote_target_create(int width, int height, MoteFormat format, MoteTarget **target);
void mote_target_destroy(MoteTarget *target);

/* Clears depth too. The colour is sRGB, with straight alpha. */
MoteStatus mote_target_clear(MoteTarget *target, const float color[4]);

/* Reads a surface's pixels, and waits for the GPU. The surface's context must be current. A gamma-space surface was
 * blended in sRGB, so `space` does not affect it. */
MoteStatus mote_surface_read(const MoteSurface *surface, MoteBlendSpace space, MoteImage *image);

/* For one that is bound for drawing, and has only depth. OpenGL 3.3 takes it to be incomplete without this. */
void mote_framebuffer_drop_color(GLuint framebuffer);

/* These act on the framebuffer that is bound for drawing. A new texture has the surface's size. */
GLuint mote_attach_texture(const MoteSurface *surface, GLenum attachment, GLenum format);
GLint mote_attachment_value(GLenum attachment, GLenum name);
