/* Where a draw goes: an offscreen target of our own, or whatever framebuffer the host has bound. */
#pragma once

#include "runtime/gpu/gpu.h"
#include "runtime/gpu/image.h"

typedef struct MoteSurface {
    GLuint framebuffer;
    int x, y, width, height;
    GLuint color_texture; /* 0 where it is not known */
    GLenum color_format;
    GLuint depth_texture; /* 0 where depth cannot be sampled */
    bool has_depth;       /* whether its depth may hide anything */
    bool plain;           /* it holds sRGB bytes that GL does not know to be so, and shaders must encode them */
} MoteSurface;

typedef enum MoteFormat { MOTE_FORMAT_RGBA32F, MOTE_FORMAT_RGBA16F, MOTE_FORMAT_RGBA8 } MoteFormat;

typedef struct MoteTarget {
    MoteContext context;
    MoteGarbage garbage;
    MoteSurface surface;
} MoteTarget;

/* Starts out opaque black. */
MoteStatus mote_target_create(int width, int height, MoteFormat format, MoteTarget **target);
void mote_target_destroy(MoteTarget *target);

/* Clears depth too. The colour is sRGB, with straight alpha. */
MoteStatus mote_target_clear(MoteTarget *target, const float color[4]);

/* Waits for the GPU. */
MoteStatus mote_target_read(const MoteTarget *target, MoteImage *image);

/* Describes the bound framebuffer and viewport. */
MoteStatus mote_surface_bound(MoteSurface *surface);
