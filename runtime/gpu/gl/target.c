#include "runtime/gpu/gl/target.h"

#include "runtime/gpu/gl/driver/texture_storage.h"
#include "runtime/gpu/gl/raster.h"
#include "runtime/gpu/gl/reset.h"
#include "runtime/gpu/gl/transfers.h"

static const struct {
    GLenum internal;
    size_t pixel_bytes;
} formats[] = {
    [MOTE_FORMAT_RGBA32F] = {GL_RGBA32F, 16},
    [MOTE_FORMAT_RGBA16F] = {GL_RGBA16F, 8},
    [MOTE_FORMAT_RGBA8] = {GL_RGBA8, 4},
};

GLuint mote_attach_texture(const MoteSurface *surface, GLenum attachment, GLenum format) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    mote_bind_texture(UNIT_SURFACE, GL_TEXTURE_2D, texture);
    mote_allocate_texture(format, surface->width, surface->height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}

void mote_framebuffer_drop_color(GLuint framebuffer) {
    mote_bind_framebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadBuffer(GL_NONE);
    glDrawBuffers(1, &(GLenum){GL_NONE});
}

static void destroy_deferred(void *target) { mote_target_destroy(target); }

MoteStatus mote_target_create(int width, int height, MoteFormat format, MoteTarget **target) {
    MoteContext context;
    MOTE_TRY(mote_context_open(&context, MOTE_BACKEND_AUTO));
    int largest = MOTE_MIN(context.texture_size, (int)MOTE_MAX_IMAGE_SIDE);
    if (width < 1 || height < 1 || width > largest || height > largest) {
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "a target's sides must be from 1 to %d pixels", largest);
    }
    MoteTarget *made = malloc(sizeof *made);
    if (!made) return MOTE_FAIL_MEMORY();
    *made = (MoteTarget){
        .context = context,
        .deferred_delete = {.context = &made->context, .object = made, .destroy = destroy_deferred},
        .surface = {.width = width, .height = height},
    };
    made->surface.gamma_space = made->surface.clamps = format == MOTE_FORMAT_RGBA8;

    mote_state_guard_set_errors_aside();
    glGenFramebuffers(1, &made->surface.framebuffer);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, made->surface.framebuffer);
    made->surface.color_format = formats[format].internal;
    made->surface.color_texture = mote_attach_texture(&made->surface, GL_COLOR_ATTACHMENT0, formats[format].internal);
    made->surface.depth_texture = mote_attach_texture(&made->surface, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);

    size_t bytes = (size_t)width * (size_t)height * (formats[format].pixel_bytes + sizeof(float));
    MoteStatus status = mote_gpu_check_allocation(bytes);
    if (status == MOTE_OK) status = mote_target_clear(made, (float[]){0, 0, 0, 1});
    if (status == MOTE_OK) {
        mote_context_mark(&made->deferred_delete.marker);
        *target = made;
    } else {
        mote_target_destroy(made);
    }
    return status;
}

void mote_target_destroy(MoteTarget *target) {
    if (target->post_processor) target->destroy_post_processor(target->post_processor);
    glDeleteFramebuffers(1, &target->surface.framebuffer);
    glDeleteTextures(1, &target->surface.color_texture);
    glDeleteTextures(1, &target->surface.depth_texture);
    mote_context_unmark(&target->deferred_delete.marker);
    free(target);
}

MoteStatus mote_target_clear(MoteTarget *target, const float color[4]) {
    MOTE_TRY(mote_context_enter(&target->context));
    float stored[4] = {[3] = color[3]};
    for (int c = 0; c < 3; c++)
        stored[c] = (target->surface.gamma_space ? color[c] : mote_srgb_to_linear(color[c])) * color[3];
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, target->surface.framebuffer);
    mote_raster_prepare();
    glClearBufferfv(GL_COLOR, 0, stored);
    /* The first draw that writes depth clears it, so a frame without one pays nothing for it. */
    target->surface.has_depth = false;
    return MOTE_OK;
}

/* OpenGL ES gives a surface of bytes only as bytes. They are widened in place, from the last. */
static void read_rows(const MoteSurface *surface, int bottom, int rows, float *values) {
    bool holds_bytes = surface->color_format == GL_RGBA8;
    glReadPixels(0, bottom, surface->width, rows, GL_RGBA, holds_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, values);
    for (size_t i = holds_bytes ? (size_t)surface->width * (size_t)rows * 4 : 0; i-- > 0;)
        values[i] = (float)((const uint8_t *)values)[i] / UINT8_MAX;
}

MoteStatus mote_surface_read(const MoteSurface *surface, MoteBlendSpace space, MoteImage *image) {
    enum { BAND_ROWS = 128 };
    MOTE_TRY(mote_image_create(image, surface->width, surface->height));
    size_t row_values = (size_t)image->width * 4;
    float *band = malloc(sizeof *band * row_values * BAND_ROWS);
    if (!band) return MOTE_FAIL_MEMORY();

    mote_bind_framebuffer(GL_READ_FRAMEBUFFER, surface->framebuffer);
    mote_transfers_prepare_downloads();
    for (int bottom = 0; bottom < image->height; bottom += BAND_ROWS) {
        int rows = MOTE_MIN((int)BAND_ROWS, image->height - bottom);
        read_rows(surface, bottom, rows, band);
        for (int row = 0; row < rows; row++) {
            uint8_t *pixels = image->pixels + (size_t)(image->height - 1 - bottom - row) * row_values;
            for (size_t i = 0; i < row_values; i += 4) {
                const float *stored = band + (size_t)row * row_values + i;
                if (surface->gamma_space) {
                    mote_pixel_from_srgb(stored, pixels + i);
                } else {
                    mote_pixel_from_light(stored, space, pixels + i);
                }
            }
        }
    }
    free(band);
    return mote_reset_check() ? MOTE_OK : mote_reset_status(mote_context_entered());
}

GLint mote_attachment_value(GLenum attachment, GLenum name) {
    GLint value = 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}
