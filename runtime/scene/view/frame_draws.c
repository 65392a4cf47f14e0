#include "runtime/scene/view/frame_draws.h"

/* Draws that select nothing never overlap, and must not pile up while the world is paused. */
enum { MOST_DRAWS = 256 };

static bool continues(const MoteFrameDraws *frame, uint32_t update, const MoteSelection *selection) {
    for (uint32_t i = 0; i < frame->count; i++) {
        if (mote_selections_overlap(&frame->list.items[i].selection, selection)) return false;
    }
    return frame->update == update && frame->count < MOST_DRAWS;
}

MoteStatus mote_frame_draws_add(MoteFrameDraws *frame, uint32_t update, MoteSelection selection, MoteFrameDraw **draw) {
    if (!continues(frame, update, &selection)) {
        *frame = (MoteFrameDraws){.list = frame->list,
                                  .update = update,
                                  .has_collider_depth = frame->has_collider_depth && frame->update == update,
                                  .last_used_depth = frame->uses_depth};
    }
    if (frame->count == frame->list.count) MOTE_TRY(MOTE_PUSH(frame->list, (MoteFrameDraw){0}));
    *draw = &frame->list.items[frame->count++];
    (*draw)->selection = selection;
    return MOTE_OK;
}

MoteDrawTotals mote_frame_draws_total(MoteFrameDraws *frame) {
    MoteDrawTotals totals = {0};
    for (uint32_t i = 0; i < frame->count; i++) {
        totals.gpu_ms += mote_timer_read(&frame->list.items[i].timer);
        totals.dispatches += frame->list.items[i].dispatches;
        totals.draws += frame->list.items[i].draws;
    }
    return totals;
}

void mote_frame_draws_free(MoteFrameDraws *frame) {
    for (uint32_t i = 0; i < frame->list.count; i++) mote_timer_free(&frame->list.items[i].timer);
    MOTE_FREE(frame->list);
}
