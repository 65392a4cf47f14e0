/* State that has a value for each draw buffer or viewport: see host_state.h.
 *
 * The compute back end changes only index 0. The fragment back end has only the calls that set every index at once, so
 * all of a host's are saved, where the driver has indices at all. */
#pragma once

#include "runtime/gpu/gl/host_state.h"

typedef enum MoteIndexedState {
    MOTE_BLENDS,          /* 1 or 0 */
    MOTE_BLEND_FACTORS,   /* the source's and the destination's for colour, and then for alpha */
    MOTE_BLEND_EQUATIONS, /* for colour and for alpha */
    MOTE_COLOR_MASK,
    MOTE_SCISSORS, /* 1 or 0 */
    MOTE_SCISSOR_BOX,
} MoteIndexedState;

/* Saves the host's, once in each guard. */
void mote_indexed_state_save(MoteIndexedState state);

/* It must have been saved. */
void mote_indexed_state_set(MoteIndexedState state, const GLint values[4]);
