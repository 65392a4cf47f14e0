#include "runtime/gpu/programs/first_use.h"

#include "runtime/gpu/gl/bind.h"
#include "runtime/gpu/gl/layout.h"
#include "runtime/gpu/gl/raster.h"
#include "runtime/gpu/gl/stream.h"

/* The draw is indirect, so the driver cannot tell that it is empty. */
static void draw_nothing(MoteGpu *gpu) {
    MoteSlice command;
    if (mote_stream_send(gpu, (uint32_t[4]){0}, 4 * sizeof(uint32_t), &command) != MOTE_OK) return;
    GLuint texture = 0;
    GLuint framebuffer = 0;
    mote_raster_prepare();
    glGenTextures(1, &texture);
    mote_bind_texture(UNIT_SURFACE, GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA16F, 1, 1);
    glGenFramebuffers(1, &framebuffer);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    mote_bind_texture(UNIT_SURFACE, GL_TEXTURE_2D, 0);
    mote_bind_vertex_array(gpu->vertex_array);
    mote_bind_buffer(GL_DRAW_INDIRECT_BUFFER, command.buffer);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes this offset as a pointer. */
    glDrawArraysIndirect(GL_TRIANGLES, (const void *)command.offset);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteTextures(1, &texture);
}

void mote_build_use_once(MoteGpu *gpu, MoteBuild *build) {
    if (!build->awaits_first_use) return;
    build->awaits_first_use = false;
    mote_bind_program(build->program);
    if (build->source.stages[0].kind == GL_COMPUTE_SHADER) {
        glDispatchCompute(0, 0, 0);
    } else {
        draw_nothing(gpu);
    }
}
