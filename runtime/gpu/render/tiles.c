#include "runtime/gpu/render/tiles.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/particles/shared.h"
#include "runtime/gpu/render/depth_copy.h"
#include "shaders/layout/draw_list.glsl"

enum { LEAST_PIXELS = 256 * 256, BOX_BYTES = 2 * sizeof(uint32_t) };

bool mote_render_takes_tiles(const MoteRenderContext *render) {
    const MoteSurface *surface = render->surface;
    return render->view.splat_limit >= MOTE_TILES_FROM && surface->color_texture && !surface->is_hosts &&
           (!surface->has_depth || surface->depth_texture) && surface->width * surface->height >= LEAST_PIXELS;
}

MoteStatus mote_tiles_bound(MoteRenderContext *render, uint32_t quads, MoteWork work) {
    const MoteBuffer *boxes = NULL;
    size_t chunks = quads / GROUP_THREADS + 1;
    MOTE_TRY(mote_shared_scratch(render->gpu, MOTE_SCRATCH_BOXES, chunks * (GROUP_THREADS + 1) * BOX_BYTES, &boxes));
    mote_buffer_bind(boxes, BINDING_BOXES);
    MOTE_TRY(mote_kernel_run(render->gpu, MOTE_KERNEL_BOUND_QUADS, work, quads));
    mote_gpu_barrier();
    return MOTE_OK;
}

void mote_tiles_blend(MoteRenderContext *render) {
    if (render->view.depth_test) mote_depth_bind_texture(render, render->surface->depth_texture);
    mote_render_dispatch_on_surface(render, TILE_SIDE, TILE_SIDE);
}
