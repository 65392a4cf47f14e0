/* Turns the passages of a step into trigger records, on the fragment back end. */
#pragma once

#include "runtime/gpu/particles/jobs.h"
#include "runtime/gpu/particles/trigger_buffer.h"

/* Runs the trigger jobs of the PASSAGE_PAGES positions from `first` on. Their passages are bound. */
MoteStatus mote_fire_as_fragments(MoteGpu *gpu, MoteJobs *triggers, const MoteTriggerBuffer *trigger_buffer,
                                  uint32_t first, bool changes_columns);
