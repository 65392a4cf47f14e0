#include "runtime/gpu/programs/first_use.h"

#include "runtime/gpu/gl/bind.h"
#include "runtime/gpu/gl/layout.h"
#include "runtime/gpu/gl/raster.h"
#include "runtime/gpu/gl/stream.h"
#include "runtime/gpu/gl/target.h"

/* The draw is indirect, so the driver cannot tell that it is empty. */
static void draw_indirect(MoteGpu *gpu) {
    MoteSlice command;
    if (mote_stream_send(gpu, (uint32_t[4]){0}, 4 * sizeof(uint32_t), &command) != MOTE_OK) return;
    mote_bind_buffer(GL_DRAW_INDIRECT_BUFFER, command.buffer);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes this offset as a pointer. */
    glDrawArraysIndirect(GL_TRIANGLES, (const void *)command.offset);
}

static void draw_nothing(MoteGpu *gpu) {
    MoteSurface pixel = {.width = 1, .height = 1};
    mote_raster_prepare();
    glGenFramebuffers(1, &pixel.framebuffer);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, pixel.framebuffer);
    GLuint texture = mote_attach_texture(&pixel, GL_COLOR_ATTACHMENT0, GL_RGBA16F);
    mote_bind_texture(UNIT_SURFACE, GL_TEXTURE_2D, 0);
    mote_bind_vertex_array(gpu->vertex_array);
    if (gpu->context.backend == MOTE_BACKEND_COMPUTE) {
        draw_indirect(gpu);
    } else {
        glDrawArrays(GL_TRIANGLES, 0, 1); /* too few vertices for a triangle */
    }
    glDeleteFramebuffers(1, &pixel.framebuffer);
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
