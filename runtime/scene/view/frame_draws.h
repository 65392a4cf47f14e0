/* The draws that make up one frame, such as one for the world and one for the HUD. An update ends a frame, and so does
 * a draw that takes again what another of the frame has taken. */
#pragma once

#include "runtime/gpu/gl/timer.h"
#include "runtime/scene/view/selection.h"

typedef struct MoteFrameDraw {
    MoteSelection selection;
    MoteTimer timer;
    uint32_t dispatches, draws;
} MoteFrameDraw;

/* All zeroes is a frame with no draws. */
typedef struct MoteFrameDraws {
    MOTE_ARRAY(MoteFrameDraw) list; /* those past `count` keep their timers for a later frame */
    uint32_t count;
    uint32_t update;         /* the world's `updates`, when it began */
    bool has_props_view;     /* one of them has selected the props */
    bool has_collider_depth; /* some draw since that update has copied its depth for the depth collider */
    bool uses_depth;         /* one has needed a copy of its depth */
    bool last_used_depth;    /* the same, for the frame before */
} MoteFrameDraws;

/* The pointer lasts until the next call. */
MoteStatus mote_frame_draws_add(MoteFrameDraws *frame, uint32_t update, MoteSelection selection, MoteFrameDraw **draw);

typedef struct MoteDrawTotals {
    double gpu_ms;
    uint32_t dispatches, draws;
} MoteDrawTotals;

MoteDrawTotals mote_frame_draws_total(MoteFrameDraws *frame); /* GL */
void mote_frame_draws_free(MoteFrameDraws *frame);            /* GL */
