#include "runtime/gpu/gl/host_surface.h"

static GLint texture_value(GLenum name) {
    GLint value = 0;
    glGetTexParameteriv(GL_TEXTURE_2D, name, &value);
    return value;
}

static bool has_attachment(GLenum attachment) {
    return mote_attachment_value(attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
}

/* A window's draw buffer may stand for several, of which only one can be asked about. With a single buffer, GL_BACK
 * is that one. */
GLenum mote_color_attachment(void) {
    GLenum buffer = (GLenum)mote_gl_integer(GL_DRAW_BUFFER0);
    if (mote_state_guard_features()->is_es) return buffer;
    if (buffer == GL_BACK) return has_attachment(GL_BACK_LEFT) ? GL_BACK_LEFT : GL_FRONT_LEFT;
    if (buffer == GL_RIGHT) return GL_FRONT_RIGHT;
    return buffer == GL_FRONT || buffer == GL_LEFT || buffer == GL_FRONT_AND_BACK ? GL_FRONT_LEFT : buffer;
}

/* OpenGL ES always encodes what is written to an sRGB buffer. */
static bool is_gamma_space(MoteEncoding encoding, GLenum color, bool holds_floats) {
    if (encoding == MOTE_ENCODING_LINEAR) return false;
    if (holds_floats) return encoding == MOTE_ENCODING_SRGB;
    if (encoding == MOTE_ENCODING_SRGB && !mote_state_guard_features()->is_es) return true;
    return mote_attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) != GL_SRGB;
}

/* 0 if its depth is not a texture. */
static GLuint depth_texture_of(GLuint framebuffer) {
    if (!framebuffer || mote_attachment_value(GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_TEXTURE)
        return 0;
    return (GLuint)mote_attachment_value(GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
}

/* Before OpenGL 4.5, nothing tells which kind a texture is, so only the host can. Mesa 22 tells only in the core
 * profile. */
static bool is_flat(GLuint texture, bool is_named, bool is_multisampled) {
    const MoteFeatures *features = mote_state_guard_features();
    if (!features->has_direct_access || features->is_compatible) return is_named && !is_multisampled;
    GLint target = GL_NONE;
    glGetTextureParameteriv(texture, GL_TEXTURE_TARGET, &target);
    return target == GL_TEXTURE_2D;
}

/* These settings belong to the texture, so no sampler can override them. */
static bool gives_depth(GLuint texture) {
    mote_bind_texture(UNIT_DEPTH, GL_TEXTURE_2D, texture);
    return texture_value(GL_TEXTURE_BASE_LEVEL) ==
               mote_attachment_value(GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL) &&
           texture_value(GL_TEXTURE_SWIZZLE_R) == GL_RED &&
           texture_value(GL_DEPTH_STENCIL_TEXTURE_MODE) == GL_DEPTH_COMPONENT;
}

static MoteStatus bind_complete(const MoteHostFramebuffer *host, GLuint *name) {
    *name = host->has_name ? host->name : (GLuint)mote_gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    if (host->has_name && *name && !glIsFramebuffer(*name))
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "%u is not a framebuffer of this OpenGL context", *name);
    if (host->has_name) mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, *name);
    if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return MOTE_OK;
    if (host->has_name) return MOTE_FAIL(MOTE_BAD_ARGUMENT, "framebuffer %u is not complete", *name);
    return MOTE_FAIL(MOTE_BAD_ARGUMENT, "no framebuffer is bound to draw into: pass a mote.target");
}

MoteStatus mote_surface_of_host(const MoteHostFramebuffer *host, MoteSurface *surface) {
    GLuint name = 0;
    MOTE_TRY(bind_complete(host, &name));
    GLenum color = mote_color_attachment();
    if (color == GL_NONE || (name && !has_attachment(color)))
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "framebuffer %u has no colour buffer to draw into", name);
    GLint viewport[4] = {host->viewport[0], host->viewport[1], host->viewport[2], host->viewport[3]};
    if (!host->has_viewport) glGetIntegerv(GL_VIEWPORT, viewport);
    GLenum depth = name ? GL_DEPTH_ATTACHMENT : GL_DEPTH;
    bool holds_floats = mote_attachment_value(color, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
    *surface = (MoteSurface){
        .framebuffer = name,
        .x = viewport[0],
        .y = viewport[1],
        .width = viewport[2],
        .height = viewport[3],
        .has_depth = has_attachment(depth),
        .gamma_space = is_gamma_space(host->encoding, color, holds_floats),
        .clamps = !holds_floats,
        .is_multisampled = mote_gl_integer(GL_SAMPLE_BUFFERS) != 0,
        .is_hosts = true,
    };
    GLuint texture = depth_texture_of(name);
    if (host->depth_texture && host->depth_texture != texture) {
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "texture %u is not the depth attachment of framebuffer %u",
                         host->depth_texture, name);
    }
    /* Only splats gain much from depth that need not be copied. */
    if (texture && mote_context_entered()->backend == MOTE_BACKEND_COMPUTE &&
        is_flat(texture, host->depth_texture != 0, surface->is_multisampled) && gives_depth(texture))
        surface->depth_texture = texture;
    return MOTE_OK;
}
