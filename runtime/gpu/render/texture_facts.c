#include "runtime/gpu/render/texture_facts.h"

#include "runtime/gpu/gl/raster.h"
#include "runtime/gpu/gl/target.h"
#include "runtime/gpu/gl/textures.h"
#include "runtime/gpu/gl/transfers.h"
#include "runtime/gpu/programs/programs.h"
#include "shaders/layout/host_texture.glsl"

typedef struct Image {
    int width, height;
    GLint type, red_bits, depth_bits;
    bool is_srgb;
} Image;

static GLint level_value(GLint level, GLenum name) {
    GLint value = 0;
    glGetTexLevelParameteriv(GL_TEXTURE_2D, level, name, &value);
    return value;
}

static bool is_srgb(GLint format) {
    static const GLint ranges[][2] = {
        {GL_SRGB, 0x8C4F}, /* plain ones, and S3TC's */
        {GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM, GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM},
        {0x8FBD, 0x8FBE}, /* one channel, and two */
        {GL_COMPRESSED_SRGB8_ETC2, GL_COMPRESSED_SRGB8_ETC2},
        {GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2, GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2},
        {GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC, GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC},
        {0x93D0, 0x93DD}, /* ASTC's */
    };
    for (size_t i = 0; i < MOTE_COUNT(ranges); i++) {
        if (format >= ranges[i][0] && format <= ranges[i][1]) return true;
    }
    return false;
}

static Image ask_texture(GLint level) {
    return (Image){level_value(level, GL_TEXTURE_WIDTH),      level_value(level, GL_TEXTURE_HEIGHT),
                   level_value(level, GL_TEXTURE_RED_TYPE),   level_value(level, GL_TEXTURE_RED_SIZE),
                   level_value(level, GL_TEXTURE_DEPTH_SIZE), is_srgb(level_value(level, GL_TEXTURE_INTERNAL_FORMAT))};
}

static bool holds_colors(Image image) {
    return image.type != GL_INT && image.type != GL_UNSIGNED_INT && !image.depth_bits;
}

static GLint attached_value(GLenum name) { return mote_attachment_value(GL_COLOR_ATTACHMENT0, name); }

/* Into the framebuffer that is bound. */
static void measure(MoteGpu *gpu, const MoteProgram *copier, GLuint framebuffer, Image *image) {
    GLuint pixel = mote_attach_texture(&(MoteSurface){.width = 1, .height = 1}, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    mote_raster_prepare();
    mote_raster_set_viewport(0, 0, 1, 1);
    mote_raster_set_blending(false);
    mote_bind_vertex_array(gpu->vertex_array);
    glBindSampler(UNIT_HOST_TEXTURE, mote_gpu_plain_sampler(gpu));
    mote_program_use(copier, (MoteWork){.z = COPY_SIZE});
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindSampler(UNIT_HOST_TEXTURE, 0);

    uint8_t bytes[4] = {0};
    mote_bind_framebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    mote_transfers_prepare_downloads();
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
    image->width = bytes[0] | bytes[1] << 8;
    image->height = bytes[2] | bytes[3] << 8;
    glDeleteTextures(1, &pixel);
    glActiveTexture(GL_TEXTURE0 + UNIT_HOST_TEXTURE);
}

/* A framebuffer tells the format of what is attached to it, even if it could not be drawn into. */
static Image ask_framebuffer(MoteGpu *gpu, const MoteProgram *copier, GLuint name, GLint level) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name, level);
    Image image = {.type = attached_value(GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE),
                   .red_bits = attached_value(GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE),
                   .depth_bits = attached_value(GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE),
                   .is_srgb = attached_value(GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB};
    bool can_be_drawn_into = glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (image.type != GL_NONE && holds_colors(image)) measure(gpu, copier, framebuffer, &image);
    /* A shader sees an empty image as one texel. */
    if (image.width == 1 && image.height == 1 && !can_be_drawn_into) image.width = 0;
    glDeleteFramebuffers(1, &framebuffer);
    return image;
}

MoteStatus mote_texture_learn_facts(MoteGpu *gpu, const MoteProgram *copier, GLuint name, MoteTextureFacts *facts) {
    GLint level = 0;
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, &level);
    Image image = gpu->context.features.is_es ? ask_framebuffer(gpu, copier, name, level) : ask_texture(level);
    if (!holds_colors(image))
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "texture %u holds integers or depths, and not colours", name);
    if (image.width < 1 || image.height < 1) return MOTE_FAIL(MOTE_BAD_ARGUMENT, "texture %u has no image", name);
    bool holds_floats = image.type == GL_FLOAT;
    *facts =
        (MoteTextureFacts){image.width, image.height, holds_floats || image.red_bits > 8, holds_floats, image.is_srgb};
    return MOTE_OK;
}
