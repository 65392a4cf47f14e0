/* One draw of a world to a surface: batches in the order given, as splats or as quads. */
#pragma once

#include "runtime/gpu/batch.h"
#include "runtime/gpu/target.h"

typedef struct MoteDrawing {
    MoteGpu *gpu;
    MoteSurface *surface;
    MoteView view;
    bool unresolved; /* splats wait in the accumulators; a run of additive batches shares one resolve */
    GLint host_framebuffer, host_viewport[4];
} MoteDrawing;

/* The caller sets the first three fields; of the view, the camera's part and the splat limit.
 * It ends the drawing whatever the result. */
MoteStatus mote_drawing_begin(MoteDrawing *drawing);
void mote_drawing_end(MoteDrawing *drawing);

/* Whether this batch goes to `mote_drawing_splat`, which needs no order, and not to `mote_drawing_quads`. */
bool mote_drawing_can_splat(const MoteDrawing *drawing, const MoteBatch *batch);
MoteStatus mote_drawing_splat(MoteDrawing *drawing, MoteBatch *batch);
MoteStatus mote_drawing_quads(MoteDrawing *drawing, MoteBatch *batch, const uint32_t *pages, uint32_t count);
