#include "bindings/web/native/present.h"

#include "runtime/gpu/gl/bind.h"
#include "runtime/gpu/gl/raster.h"
#include "runtime/gpu/programs/programs.h"
#include "runtime/scene/world.h"
#include "runtime/script/native/post_process.h"

/* The program stays in the context's cache between frames. */
static MoteStatus show(MoteGpu *gpu, const MoteSurface *picture) {
    MoteProgram *program = NULL;
    MOTE_TRY(mote_program_acquire(gpu, (MoteProgramDescription){"window/picture", "window/picture"}, &program));
    mote_raster_prepare();
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, 0);
    mote_raster_set_viewport(0, 0, picture->width, picture->height);
    mote_bind_vertex_array(gpu->vertex_array);
    mote_bind_texture(0, GL_TEXTURE_2D, picture->color_texture);
    mote_program_use(program, (MoteWork){picture->gamma_space});
    glDrawArrays(GL_TRIANGLES, 0, 3);
    mote_program_release(gpu, program);
    return MOTE_OK;
}

int present(lua_State *L) {
    const MoteSurface *picture = check_post_processed(L, 2);
    return leave_gl(L, show(&enter_world(L)->gpu, picture));
}
