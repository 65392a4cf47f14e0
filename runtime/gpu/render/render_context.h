/* One draw of a world to a surface: batches in the order given, as splats or as quads. */
#pragma once

#include "runtime/gpu/particles/batch.h"
#include "runtime/gpu/gl/target.h"

typedef struct MoteDrawing {
    MoteGpu *gpu;
    MoteSurface *surface;
    MoteView view;
    bool unresolved;      /* splats wait in the accumulators; a run of additive batches shares one resolve */
    bool has_new_depth;   /* since it was last kept */
    bool has_bound_depth; /* the surface's own, for splats */
} MoteDrawing;

/* The caller sets the first three fields; of the view, the camera's part and the splat limit.
 * It ends the drawing whatever the result. */
MoteStatus mote_drawing_begin(MoteDrawing *drawing);
void mote_drawing_end(MoteDrawing *drawing);

/* Turns depth writes on, and clears a target's depth if nothing has yet. The caller turns them off again. */
MoteStatus mote_drawing_write_depth(MoteDrawing *drawing);

/* After the caller has changed the view. */
MoteStatus mote_drawing_send_view(MoteDrawing *drawing);

/* Copies the depth as it stands, for soft particles, flares and the depth collider. */
MoteStatus mote_drawing_keep_depth(MoteDrawing *drawing);

/* Binds all but its pages. The caller turns depth writes off when it has drawn. */
MoteStatus mote_drawing_begin_form(MoteDrawing *drawing, MoteBatch *batch, MoteKernel kernel,
                                   const MoteProgram **program);

/* Whether a batch that splats goes to `mote_drawing_splat`, which needs no order, and not to `mote_drawing_pages`. */
bool mote_drawing_takes_splats(const MoteDrawing *drawing);

/* Binds the accumulators, which are added to the surface before anything that is not additive. */
MoteStatus mote_drawing_open_light(MoteDrawing *drawing);

MoteStatus mote_drawing_splat(MoteDrawing *drawing, MoteBatch *batch);
MoteStatus mote_drawing_pages(MoteDrawing *drawing, MoteBatch *batch, MoteKernel kernel, const uint32_t *pages,
                              uint32_t count);

/* The same for sprites, where many of the pages may be empty. The order holds within each slab. */
MoteStatus mote_drawing_sifted_quads(MoteDrawing *drawing, MoteBatch *batch, const uint32_t *pages, uint32_t count);

/* Pages whose list, or whose sort, is bound along with their slab. The first two are as shaders/render/listed.glsl
 * has them. */
typedef struct MoteListing {
    uint32_t start, first_page;
    uint32_t pages;
    bool sifted; /* the GPU may have left fewer */
} MoteListing;

/* A stateless batch has no slab. */
MoteStatus mote_drawing_listed(MoteDrawing *drawing, MoteBatch *batch, MoteKernel kernel, const MoteSlab *slab,
                               MoteListing listing);
