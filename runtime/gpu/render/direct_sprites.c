#include "runtime/gpu/render/direct_sprites.h"

#include "runtime/gpu/gl/raster.h"

/* In pixels. A turned sprite's point is half as wide again, which is well within what drivers allow. */
enum { WIDEST_POINT = 16 };

/* A point has one depth, and covers whole pixels. */
static bool takes_points(const MoteRenderContext *render, const MoteGpuBatch *batch) {
    const MoteView *view = &render->view;
    const MoteSurface *surface = render->surface;
    return !batch->has_given_looks && batch->pipeline->widest * batch->largest_scale <= WIDEST_POINT &&
           !surface->is_multisampled && MOTE_MIN(surface->width, surface->height) >= 2 * WIDEST_POINT &&
           view->depth_tilt[0] == 0 && view->depth_tilt[1] == 0;
}

static MoteStatus draw_pages(MoteGpu *gpu, const MoteJobGroup *group, MoteWork work, void *user) {
    MoteRenderContext *render = user;
    const MotePipeline *pipeline = group->owner->pipeline;
    bool as_points = takes_points(render, group->owner);
    MOTE_TRY(mote_gpu_batch_bind_runs(gpu, group->owner));
    MOTE_TRY(mote_render_set_blending(render, pipeline, pipeline->blend == MOTE_BLEND_ADD));
    MOTE_TRY(mote_pipeline_use(gpu, pipeline, as_points ? MOTE_KERNEL_SLAB_POINTS : MOTE_KERNEL_SLAB_QUADS, work));
    mote_pace_dispatch(gpu, group->page_cost * (float)work.x);
    if (as_points) {
        mote_raster_size_points();
        mote_render_draw_instances(render, GL_POINTS, PAGE_SLOTS, work.x);
    } else {
        mote_render_draw_quads(render, work.x * PAGE_SLOTS);
    }
    return MOTE_OK;
}

MoteStatus mote_direct_sprites_draw(MoteRenderContext *render, const MoteRun *run) {
    MoteDispatch dispatch = {.binding = BINDING_JOBS,
                             .first = run->first,
                             .positions = run->end - run->first,
                             .draw = draw_pages,
                             .user = render};
    return mote_jobs_run(render->gpu, &render->list->direct, dispatch);
}
