/* The CPU's part of a step, for one batch: its clocks, its births and its rows. */
#pragma once

#include "runtime/scene/period.h"

/* Whether its births come before its step, which then moves them. Otherwise they come after, and are moved apart. */
static inline bool mote_births_come_first(const MoteWorld *world, const MotePipeline *pipeline) {
    return pipeline->births_first || world->shared.has_world_physics;
}

/* GL. For step `number` of a period. If the batch's births come last, it first lists the pages to move. */
MoteStatus mote_plan_batch(MoteWorld *world, const MotePeriod *period, uint32_t number, const MoteEffect *effect,
                           MoteEmitterBatch *batch);

/* Adds one emitter's pages to those that are moved next. `source` is that of its events. */
MoteStatus mote_list_pages(MoteWorld *world, MoteEmitterBatch *batch, uint32_t row, uint32_t source);
