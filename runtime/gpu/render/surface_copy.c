#include "runtime/gpu/render/surface_copy.h"

#include "runtime/gpu/gl/host_surface.h"

/* Where it can be used, this spares the rasterizer, which a blit takes. */
static bool copy_texture(const MoteSurface *surface, GLuint from, GLuint to) {
    if (surface->is_hosts || !glCopyImageSubData) return false;
    glCopyImageSubData(from, GL_TEXTURE_2D, 0, 0, 0, 0, to, GL_TEXTURE_2D, 0, 0, 0, 0, surface->width, surface->height,
                       1);
    return true;
}

static void blit(const MoteSurface *from, GLuint to, int x, int y, GLbitfield buffer) {
    mote_bind_framebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(from->x, from->y, from->x + from->width, from->y + from->height, x, y, x + from->width,
                      y + from->height, buffer, GL_NEAREST);
}

/* OpenGL ES resolves samples only to the place that they are in. So a viewport that does not start at the corner goes
 * by way of a larger texture. */
static void blit_in_two_steps(const MoteSurface *surface, MoteCopyTarget to, GLbitfield buffer) {
    MoteSurface resolved = {.width = MOTE_MAX(surface->x + surface->width, 1),
                            .height = MOTE_MAX(surface->y + surface->height, 1)};
    glGenFramebuffers(1, &resolved.framebuffer);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, resolved.framebuffer);
    GLuint texture = mote_attach_texture(
        &resolved, buffer == GL_COLOR_BUFFER_BIT ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT, to.format);
    blit(surface, resolved.framebuffer, surface->x, surface->y, buffer);
    MoteSurface part = *surface;
    part.framebuffer = resolved.framebuffer;
    blit(&part, to.framebuffer, 0, 0, buffer);
    glDeleteFramebuffers(1, &resolved.framebuffer);
    glDeleteTextures(1, &texture);
}

static void blit_to_corner(const MoteSurface *surface, MoteCopyTarget to, GLbitfield buffer) {
    if (mote_state_guard_features()->is_es && surface->is_multisampled && (surface->x || surface->y)) {
        blit_in_two_steps(surface, to, buffer);
    } else {
        blit(surface, to.framebuffer, 0, 0, buffer);
    }
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, surface->framebuffer);
}

/* A host may read from another of its buffers than it draws to. */
void mote_surface_copy_colors(const MoteSurface *surface, MoteCopyTarget to) {
    if (copy_texture(surface, surface->color_texture, to.texture)) return;
    GLenum drawn = mote_color_attachment();
    mote_bind_framebuffer(GL_READ_FRAMEBUFFER, surface->framebuffer);
    GLenum read = (GLenum)mote_gl_integer(GL_READ_BUFFER);
    glReadBuffer(drawn);
    blit_to_corner(surface, to, GL_COLOR_BUFFER_BIT);
    mote_bind_framebuffer(GL_READ_FRAMEBUFFER, surface->framebuffer);
    glReadBuffer(read);
}

void mote_surface_copy_depths(const MoteSurface *surface, MoteCopyTarget to, float far_depth) {
    if (copy_texture(surface, surface->depth_texture, to.texture)) return;
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, to.framebuffer);
    glDepthMask(GL_TRUE);
    if (surface->is_hosts) glClearBufferfv(GL_DEPTH, 0, &far_depth);
    blit_to_corner(surface, to, GL_DEPTH_BUFFER_BIT);
    glDepthMask(GL_FALSE);
}
