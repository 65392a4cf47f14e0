#include "runtime/gpu/render/depth_copy.h"

#include "runtime/gpu/gl/stream.h"
#include "runtime/gpu/render/surface_copy.h"
#include "shaders/layout/depth.glsl"

typedef struct DepthView DepthView;

typedef struct Format {
    GLenum internal;
    int bits;
    bool floats, stencil;
    size_t pixel_bytes;
} Format;

struct MoteDepthCopy {
    DepthView view;
    const Format *format;
    int width, height;
    GLuint framebuffer, texture;
};

/* Depth is only copied between equal formats. The first is that of our own targets. */
static const Format formats[] = {
    {GL_DEPTH_COMPONENT32F, 32, true, false, 4}, {GL_DEPTH32F_STENCIL8, 32, true, true, 8},
    {GL_DEPTH_COMPONENT32, 32, false, false, 4}, {GL_DEPTH_COMPONENT24, 24, false, false, 4},
    {GL_DEPTH24_STENCIL8, 24, false, true, 4},   {GL_DEPTH_COMPONENT16, 16, false, false, 2},
};

/* The surface must be bound. Null if it has no depth that can be copied. */
static const Format *format_of(const MoteSurface *surface) {
    if (!surface->has_depth) return NULL;
    if (!surface->is_hosts) return formats;
    GLenum depth = surface->framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH;
    int bits = mote_attachment_value(depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    bool floats = mote_attachment_value(depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
    bool stencil = surface->framebuffer
                       ? mote_attachment_value(depth, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0
                       : mote_attachment_value(GL_STENCIL, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
    const Format *found = NULL;
    for (const Format *format = formats; format < formats + MOTE_COUNT(formats); format++) {
        if (format->bits == bits && format->floats == floats && (!found || format->stencil == stencil)) found = format;
    }
    return found;
}

static size_t texture_bytes(const Format *format, int width, int height) {
    return (size_t)width * (size_t)height * format->pixel_bytes;
}

static void free_copy(MoteGpu *gpu, MoteDepthCopy **copy) {
    MoteDepthCopy *kept = *copy;
    if (!kept) return;
    glDeleteFramebuffers(1, &kept->framebuffer);
    glDeleteTextures(1, &kept->texture);
    gpu->bytes -= texture_bytes(kept->format, kept->width, kept->height);
    gpu->objects -= 2;
    free(kept);
    *copy = NULL;
}

void mote_depth_free(MoteGpu *gpu, MoteDepthCopy **copy) {
    if (copy == &gpu->depth_copy) free_copy(gpu, &gpu->later_depth_copy);
    free_copy(gpu, copy);
}

static MoteStatus make_copy(MoteGpu *gpu, const MoteSurface *surface, const Format *format, MoteDepthCopy **copy) {
    size_t bytes = texture_bytes(format, surface->width, surface->height);
    MOTE_TRY(mote_gpu_afford(gpu, (double)bytes));
    MoteDepthCopy *kept = malloc(sizeof *kept);
    if (!kept) return MOTE_FAIL_MEMORY();
    *kept = (MoteDepthCopy){.format = format, .width = surface->width, .height = surface->height};
    *copy = kept;
    gpu->bytes += bytes;
    gpu->objects += 2;

    mote_state_guard_set_errors_aside();
    glGenFramebuffers(1, &kept->framebuffer);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, kept->framebuffer);
    kept->texture = mote_attach_texture(surface, GL_DEPTH_ATTACHMENT, format->internal);
    mote_framebuffer_drop_color(kept->framebuffer);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, surface->framebuffer);
    MoteStatus status = mote_gpu_check_allocation(bytes);
    if (status != MOTE_OK) mote_depth_free(gpu, copy);
    return status;
}

/* Where in a pixel its copied depth was taken: drivers give a multisampled pixel's first sample. OpenGL ES 3.0 does not
 * tell where that is. */
static void find_sample(const MoteSurface *surface, vec2 sample) {
    sample[0] = sample[1] = 0.5F;
    if (surface->is_multisampled && glGetMultisamplefv) glGetMultisamplefv(GL_SAMPLE_POSITION, 0, sample);
}

static DepthView view_of(const MoteRenderContext *render, const Format *format) {
    /* A depth near 1 is read as a float, which has 24 bits, and the rasterizer rounds it more than once. */
    enum { FLOAT_BITS = 24, ROUNDINGS = 3 };
    const MoteView *view = &render->view;
    DepthView kept = {
        .noise = ldexpf(ROUNDINGS, -MOTE_MIN(format->bits, (int)FLOAT_BITS)),
        .perspective = view->to_clip[3][3] == 0,
        .size = {view->size[0], view->size[1]},
        .far_depth = view->far_depth,
    };
    memcpy(kept.eye_origin, view->eye_origin, sizeof kept.eye_origin);
    memcpy(kept.eye_fraction, view->eye_fraction, sizeof kept.eye_fraction);
    vec2 sample;
    find_sample(render->surface, sample);
    for (int column = 0; column < 4; column++) {
        const float *clip = view->to_clip[column];
        float *screen = kept.to_screen[column];
        for (int i = 0; i < 2; i++) screen[i] = (clip[i] + clip[3]) / 2 * view->size[i] + (0.5F - sample[i]) * clip[3];
        float scale = 1 / (1 - view->least_z);
        screen[2] = view->far_depth > 0 ? (clip[3] - clip[2]) * scale : clip[2] * scale + clip[3] * (1 - scale);
        screen[3] = clip[3];
    }
    return kept;
}

MoteStatus mote_depth_keep(MoteRenderContext *render, MoteDepthCopy **copy) {
    MoteGpu *gpu = render->gpu;
    const MoteSurface *surface = render->surface;
    const Format *format = format_of(surface);
    const MoteDepthCopy *last = *copy;
    if (!last || last->format != format || last->width != surface->width || last->height != surface->height) {
        free_copy(gpu, copy);
        if (!format) return MOTE_OK;
        MOTE_TRY(make_copy(gpu, surface, format, copy));
    }
    mote_surface_copy_depths(surface, (MoteCopyTarget){(*copy)->framebuffer, (*copy)->texture, format->internal},
                             render->view.far_depth);
    (*copy)->view = view_of(render, format);
    return MOTE_OK;
}

GLuint mote_depth_texture(const MoteDepthCopy *kept) { return kept->texture; }

void mote_depth_bind_texture(MoteRenderContext *render, GLuint texture) {
    mote_bind_texture(UNIT_DEPTH, GL_TEXTURE_2D, texture);
    if (!render->surface->is_hosts) return;
    glBindSampler(UNIT_DEPTH, mote_gpu_plain_sampler(render->gpu));
    render->has_bound_sampler = true;
}

void mote_depth_forget_view(MoteDepthCopy *kept) {
    if (kept) kept->view = (DepthView){0};
}

MoteStatus mote_depth_bind(MoteGpu *gpu) {
    static const DepthView nothing;
    const MoteDepthCopy *kept = gpu->depth_copy;
    if (kept) mote_bind_texture(UNIT_DEPTH_COPY, GL_TEXTURE_2D, kept->texture);
    return mote_stream_bind_uniforms(gpu, kept ? &kept->view : &nothing, sizeof nothing, UNIFORM_DEPTH);
}
