/* The pages of one view, in the order of drawing. shaders/layout/draw_list.glsl says how they become draw calls. A list
 * that fills up is drawn, and then goes on from empty. */
#pragma once

#include "runtime/gpu/particles/jobs.h"
#include "runtime/gpu/render/render_context.h"
#include "shaders/layout/draw_list.glsl"

typedef struct DrawnPage MoteDrawnPage;
typedef struct RibbonSpan MoteRibbonSpan;

typedef struct MoteRunState {
    const MotePipeline *pipeline; /* the first, whose blending, depth test and mesh are those of all */
    MoteStopwatch *stopwatch;
    const MoteTexture *normal_map;
    bool draws_meshes, splats, is_tiled;
    bool has_pixel;     /* it is all of one emitter, which has a `pixel` */
    bool has_own_quads; /* it is all of one specialised emitter */
    bool is_direct;     /* that emitter is drawn straight from its pages, which take no positions */
    bool is_additive, is_plain, is_default_mesh;            /* all of it */
    bool has_material, has_lit_material;                    /* any of it */
    bool is_lit, is_soft;                                   /* any of it */
    bool has_drawn, has_narrow, has_wide, has_trail_splats; /* what it may have */
} MoteRunState;

/* Pages that one call draws, since they need the same state. */
typedef struct MoteRun {
    uint32_t first, end; /* positions, or if it is direct, pages among the direct ones */
    MoteRunState state;
    const MoteTexture *textures[MOST_TEXTURE_SLOTS];
    uint32_t texture_count;
} MoteRun;

/* One emitter's sprites, meshes, decals, ribbons or trails, or one piece of its flares, for some of its instances. */
typedef struct MoteDrawItem {
    MoteGpuBatch *batch;
    bool is_trails;
    bool splats;  /* those that are small enough */
    bool is_seen; /* it is expected in view */
    uint32_t piece;
    uint32_t pages; /* about how many will be added */
} MoteDrawItem;

/* All zeroes is an empty list. */
struct MoteDrawList {
    MoteJobs staging, ribbon_points, direct;
    MOTE_ARRAY(MoteDrawnPage) pages;
    MOTE_ARRAY(MoteRun) runs;
    MOTE_ARRAY(struct DrawRun) sent_runs;
    MOTE_ARRAY(struct PlacedPage) placed_pages; /* on the fragment back end, with one more for the end */
    MOTE_ARRAY(MoteRibbonSpan) spans;
    size_t expected_vectors, unexpected_vectors; /* what may be staged, by whether it is thought to be in view */
    size_t ribbon_material_vectors;              /* that are kept with the control points */
    uint32_t sort_groups, sorted_pages, direct_pages;
    bool has_flares;

    /* Of the item that is open. */
    MoteDrawItem item;
    MoteKernel kernel;
    MoteDrawnPage page;
    uint32_t flags, page_vectors, most_positions;
    size_t most_vectors;
};

/* The pages that are added next belong to this item. If its emitter sorts, they are sorted together. */
MoteStatus mote_draw_list_open(MoteRenderContext *render, MoteDrawItem item);

/* `page` is a number in the batch's pool, `row` an address, and `slots` the most that may be in use. A page that is not
 * expected to be in view is drawn all the same where it is, but gets less room set aside. */
MoteStatus mote_draw_list_add(MoteRenderContext *render, uint32_t page, uint32_t row, uint32_t slots, bool is_expected);

/* The control point that a ribbon has at its emitter. It looks like the last particle of one page. */
typedef struct MoteRibbonHead {
    uint32_t page, ribbon_strip;
    float arc_length;
} MoteRibbonHead;

/* Adds one instance's ribbon. `head` may be null. */
MoteStatus mote_draw_list_add_ribbon(MoteRenderContext *render, const uint32_t *pages, uint32_t count, uint32_t row,
                                     const MoteRibbonHead *head, bool is_expected);

/* Draws what the list holds, and empties it. */
MoteStatus mote_draw_list_flush(MoteRenderContext *render);

/* The vec4s to set aside for staging. */
size_t mote_draw_list_room(const MoteDrawList *list);

void mote_draw_list_empty(MoteDrawList *list);
void mote_draw_list_free(MoteDrawList *list);
