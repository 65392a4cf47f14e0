/* One draw of a world to a surface: batches in the order given, as splats or as quads. */
#pragma once

#include "runtime/gpu/gl/target.h"
#include "runtime/gpu/particles/batch.h"

typedef struct MoteRenderContext {
    MoteGpu *gpu;
    MoteSurface *surface;
    MoteView view;
    bool unresolved;      /* splats wait in the accumulators; a run of additive batches shares one resolve */
    bool has_new_depth;   /* since it was last kept */
    bool has_bound_depth; /* the surface's own, for splats */
} MoteRenderContext;

/* The caller sets the first three fields; of the view, the camera's part and the splat limit.
 * It ends the drawing whatever the result. */
MoteStatus mote_render_begin(MoteRenderContext *render);
void mote_render_end(MoteRenderContext *render);

/* Turns depth writes on, and clears a target's depth if nothing has yet. The caller turns them off again. */
MoteStatus mote_render_write_depth(MoteRenderContext *render);

/* After the caller has changed the view. */
MoteStatus mote_render_send_view(MoteRenderContext *render);

/* Copies the depth as it stands, for soft particles, flares and the depth collider. */
MoteStatus mote_render_copy_depth(MoteRenderContext *render);

/* Binds all but its pages. The caller turns depth writes off when it has drawn. */
MoteStatus mote_render_begin_renderer(MoteRenderContext *render, MoteGpuBatch *batch, MoteKernel kernel,
                                      const MoteProgram **program);

/* Whether a batch that splats goes to `mote_render_splat`, which needs no order, and not to `mote_render_pages`. */
bool mote_render_takes_splats(const MoteRenderContext *render);

/* Binds the accumulators, which are added to the surface before anything that is not additive. */
MoteStatus mote_render_open_accumulators(MoteRenderContext *render);

MoteStatus mote_render_splat(MoteRenderContext *render, MoteGpuBatch *batch);
MoteStatus mote_render_pages(MoteRenderContext *render, MoteGpuBatch *batch, MoteKernel kernel, const uint32_t *pages,
                             uint32_t count);

/* The same for sprites, where many of the pages may be empty. The order holds within each slab. */
MoteStatus mote_render_filtered_quads(MoteRenderContext *render, MoteGpuBatch *batch, const uint32_t *pages,
                                      uint32_t count);

/* Pages whose list, or whose sort, is bound along with their slab. The first two are as shaders/render/listed.glsl
 * has them. */
typedef struct MoteDrawRange {
    uint32_t start, first_page;
    uint32_t pages;
    bool filtered; /* the GPU may have left fewer */
} MoteDrawRange;

/* A stateless batch has no slab. */
MoteStatus mote_render_listed(MoteRenderContext *render, MoteGpuBatch *batch, MoteKernel kernel, const MoteSlab *slab,
                              MoteDrawRange range);
