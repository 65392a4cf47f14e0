/* One draw of a world to a surface, and the state that its passes share. */
#pragma once

#include "runtime/gpu/gl/target.h"
#include "runtime/gpu/particles/batch.h"

typedef struct MoteDrawList MoteDrawList;

typedef struct MoteRenderContext {
    MoteGpu *gpu;
    MoteSurface *surface;
    MoteDrawList *list;
    MoteView view;
    float resolution;                /* of its translucent particles: see reduced.h */
    bool unresolved;                 /* splats wait in the accumulators */
    bool has_new_depth;              /* since it was last copied, which may be never */
    bool has_lent_depth;             /* see `mote_render_lend_depth` */
    const MoteDepthCopy *depth_copy; /* the latest of this drawing */
    bool keeps_depth_copy;           /* the first is for the depth collider, so later depth goes to another */
    bool draws_opacity_map;          /* whose colours keep the greatest */
    bool has_bound_sampler;          /* for a host's depth */
    const MoteTexture *textures[MOST_TEXTURE_SLOTS]; /* those that are bound */

    /* While `surface` is a smaller one or that of the hazes, these are the picture's own. */
    MoteSurface *full_surface;
    MoteView full_view;
} MoteRenderContext;

/* The caller sets the first five fields; of the view, the camera's part and the splat limit.
 * It ends the drawing whatever the result. */
MoteStatus mote_render_begin(MoteRenderContext *render);
void mote_render_end(MoteRenderContext *render);

/* Returns to the surface, if the fragment back end has drawn into storage since. */
void mote_render_resume(MoteRenderContext *render);

MoteStatus mote_render_set_depth_test(MoteRenderContext *render, bool test);

/* Turns depth writes on, and clears a target's depth if nothing has yet. The caller turns them off again. */
MoteStatus mote_render_write_depth(MoteRenderContext *render);

/* Copies the depth as it stands, for soft particles, flares and the depth collider. */
MoteStatus mote_render_copy_depth(MoteRenderContext *render);

/* Binds that copy again, after its texture unit has had another use. */
void mote_render_bind_depth_copy(const MoteRenderContext *render);

/* Call before anything reads that copy. It makes one if there is new depth. */
MoteStatus mote_render_refresh_depth(MoteRenderContext *render);

/* In place of that, for what will not be rasterized onto the surface. Where tiles are taken, a copy is slow, so the
 * surface's own depth is bound until the next thing that is. */
MoteStatus mote_render_lend_depth(MoteRenderContext *render);

bool mote_render_takes_splats(const MoteRenderContext *render);

/* What a batch's sprites may need, besides narrow splats. */
typedef struct MoteSplatPasses {
    bool wide, quads;
} MoteSplatPasses;

MoteSplatPasses mote_render_splat_passes(const MoteRenderContext *render, const MoteGpuBatch *batch);

/* Binds the accumulators, which are added to the surface before anything that is not additive. */
MoteStatus mote_render_open_accumulators(MoteRenderContext *render);

/* Adds them now, if they hold any splats. */
MoteStatus mote_render_resolve(MoteRenderContext *render);

/* Runs the bound kernel over a surface whose texture is known, with a group for each block of this many pixels. */
void mote_render_dispatch_on_surface(MoteRenderContext *render, uint32_t group_width, uint32_t group_height);

/* Binds sprite textures to the slots from `first` on, up to the first that is null. */
void mote_render_bind_textures(MoteRenderContext *render, uint32_t first, const MoteTexture *const *textures,
                               uint32_t count);

/* Call these two in turn, with the program bound in between. `command` is a word of the buffer. */
MoteStatus mote_render_set_blending(MoteRenderContext *render, const MotePipeline *pipeline, bool is_additive);
void mote_render_draw_indirect(MoteRenderContext *render, const MoteBuffer *buffer, uint32_t command,
                               bool draws_meshes);

/* In place of the second, where the CPU knows how many there are. An instance of the first has PAGE_SLOTS quads. */
void mote_render_draw_quads(MoteRenderContext *render, uint32_t quads);
void mote_render_draw_instances(MoteRenderContext *render, GLenum mode, uint32_t vertices, uint32_t instances);
