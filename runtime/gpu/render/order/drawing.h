/* One draw list on its way to the surface, and what each back end does to put it in order. */
#pragma once

#include "runtime/gpu/render/draw_list.h"

typedef struct MoteDrawing {
    MoteRenderContext *render;
    MoteGpu *gpu;
    MoteDrawList *list;
    uint32_t positions;
    const MoteBuffer *staged, *marks, *order;
} MoteDrawing;

typedef struct MoteDrawOrdering {
    /* Makes the marks, with none set, and the order. What is staged has its room. */
    MoteStatus (*allocate)(MoteDrawing *drawing);

    /* Links the control points and stages the segments. The points and the spans are bound. */
    MoteStatus (*stage_ribbons)(MoteDrawing *drawing, MoteKernel kernel);

    MoteStatus (*put_in_order)(MoteDrawing *drawing);

    /* The first two numbers of `work`, for the program that draws a run. */
    MoteWork (*work_of)(const MoteDrawing *drawing, const MoteRun *run);

    /* Draws a run with the program in use. */
    MoteStatus (*draw)(const MoteDrawing *drawing, const MoteRun *run);
} MoteDrawOrdering;

/* The first leaves out what does not show, and draws indirectly. The second draws every slot that may be in use. */
extern const MoteDrawOrdering mote_compute_ordering, mote_fragment_ordering;
