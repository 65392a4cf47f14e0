#include "runtime/gpu/target.h"

#include <math.h>

static const struct {
    GLenum internal;
    size_t pixel_bytes;
} formats[] = {
    [MOTE_FORMAT_RGBA32F] = {GL_RGBA32F, 16},
    [MOTE_FORMAT_RGBA16F] = {GL_RGBA16F, 8},
    [MOTE_FORMAT_RGBA8] = {GL_RGBA8, 4},
};

/* Returns the framebuffer that was bound. */
static GLuint exchange_framebuffer(GLenum target, GLuint framebuffer) {
    GLint bound = 0;
    glGetIntegerv(target == GL_READ_FRAMEBUFFER ? GL_READ_FRAMEBUFFER_BINDING : GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    glBindFramebuffer(target, framebuffer);
    return (GLuint)bound;
}

static GLuint attach_texture(const MoteSurface *surface, GLenum attachment, GLenum format) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, surface->width, surface->height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, attachment, texture, 0);
    return texture;
}

static void destroy_garbage(void *target) { mote_target_destroy(target); }

MoteStatus mote_target_create(int width, int height, MoteFormat format, MoteTarget **target) {
    MoteContext context;
    MOTE_TRY(mote_context_open(&context));
    int largest = MOTE_MIN(context.texture_size, (int)MOTE_MAX_IMAGE_SIDE);
    if (width < 1 || height < 1 || width > largest || height > largest) {
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "a target's sides must be from 1 to %d pixels", largest);
    }
    MoteTarget *made = malloc(sizeof *made);
    if (!made) return MOTE_FAIL_MEMORY();
    *made = (MoteTarget){
        .context = context,
        .garbage = {.context = context.handle, .object = made, .destroy = destroy_garbage},
        .surface = {.width = width, .height = height, .plain = format == MOTE_FORMAT_RGBA8},
    };

    mote_gpu_forget_errors();
    glGenFramebuffers(1, &made->surface.framebuffer);
    GLuint bound = exchange_framebuffer(GL_DRAW_FRAMEBUFFER, made->surface.framebuffer);
    made->surface.color_format = formats[format].internal;
    made->surface.color_texture = attach_texture(&made->surface, GL_COLOR_ATTACHMENT0, formats[format].internal);
    made->surface.depth_texture = attach_texture(&made->surface, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, bound);

    size_t bytes = (size_t)width * (size_t)height * (formats[format].pixel_bytes + sizeof(float));
    MoteStatus status = mote_gpu_check_allocation(bytes);
    if (status == MOTE_OK) status = mote_target_clear(made, (float[]){0, 0, 0, 1});
    if (status == MOTE_OK) {
        *target = made;
    } else {
        mote_target_destroy(made);
    }
    return status;
}

void mote_target_destroy(MoteTarget *target) {
    glDeleteFramebuffers(1, &target->surface.framebuffer);
    glDeleteTextures(1, &target->surface.color_texture);
    glDeleteTextures(1, &target->surface.depth_texture);
    free(target);
}

MoteStatus mote_target_clear(MoteTarget *target, const float color[4]) {
    MOTE_TRY(mote_context_enter(&target->context));
    float stored[4] = {[3] = color[3]};
    for (int c = 0; c < 3; c++)
        stored[c] = (target->surface.plain ? color[c] : mote_srgb_to_linear(color[c])) * color[3];
    GLuint bound = exchange_framebuffer(GL_DRAW_FRAMEBUFFER, target->surface.framebuffer);
    glClearBufferfv(GL_COLOR, 0, stored);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, bound);
    /* The first draw that writes depth clears it, so a frame without one pays nothing for it. */
    target->surface.has_depth = false;
    return MOTE_OK;
}

/* Light that was added over a clear background counts as cover, or a PNG would lose it. */
static void store_pixel(const float *stored, bool plain, uint8_t *pixel) {
    float alpha = fminf(1, fmaxf(fmaxf(stored[0], stored[1]), fmaxf(stored[2], stored[3])));
    if (!(alpha > 0)) return;
    for (int c = 0; c < 3; c++) {
        pixel[c] = plain ? (uint8_t)lrintf(stored[c] / alpha * 255) : mote_linear_to_srgb_byte(stored[c] / alpha);
    }
    pixel[3] = (uint8_t)lrintf(alpha * 255);
}

MoteStatus mote_target_read(const MoteTarget *target, MoteImage *image) {
    enum { BAND_ROWS = 128 };
    MOTE_TRY(mote_context_enter(&target->context));
    MOTE_TRY(mote_image_create(image, target->surface.width, target->surface.height));
    size_t row_values = (size_t)image->width * 4;
    float *band = malloc(sizeof *band * row_values * BAND_ROWS);
    if (!band) return MOTE_FAIL_MEMORY();

    GLuint bound = exchange_framebuffer(GL_READ_FRAMEBUFFER, target->surface.framebuffer);
    for (int bottom = 0; bottom < image->height; bottom += BAND_ROWS) {
        int rows = MOTE_MIN((int)BAND_ROWS, image->height - bottom);
        glReadPixels(0, bottom, image->width, rows, GL_RGBA, GL_FLOAT, band);
        for (int row = 0; row < rows; row++) {
            uint8_t *pixels = image->pixels + (size_t)(image->height - 1 - bottom - row) * row_values;
            for (size_t i = 0; i < row_values; i += 4) {
                store_pixel(band + (size_t)row * row_values + i, target->surface.plain, pixels + i);
            }
        }
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, bound);
    free(band);
    return MOTE_OK;
}

static GLint attachment_value(GLenum attachment, GLenum name) {
    GLint value = 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

MoteStatus mote_surface_bound(MoteSurface *surface) {
    GLint framebuffer = 0;
    GLint color = GL_NONE;
    GLint viewport[4];
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    glGetIntegerv(GL_DRAW_BUFFER0, &color);
    if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE || color == GL_NONE) {
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "no framebuffer is bound to draw into: pass a mote.target");
    }
    if (color == GL_BACK) color = GL_BACK_LEFT;
    if (color == GL_FRONT) color = GL_FRONT_LEFT;
    glGetIntegerv(GL_VIEWPORT, viewport);
    GLenum depth = framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH;
    *surface = (MoteSurface){
        .framebuffer = (GLuint)framebuffer,
        .x = viewport[0],
        .y = viewport[1],
        .width = viewport[2],
        .height = viewport[3],
        .has_depth = attachment_value(depth, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE,
        .plain = attachment_value((GLenum)color, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) != GL_SRGB &&
                 attachment_value((GLenum)color, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) != GL_FLOAT,
    };
    return MOTE_OK;
}
