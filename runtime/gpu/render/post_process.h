/* Turns a target's light into what a display can show: exposure, then bloom, then a tone map. */
#pragma once

#include "runtime/gpu/gl/target.h"
#include "shaders/layout/post_process.glsl"

typedef struct MotePostProcess {
    float exposure;
    float bloom;       /* the share of the light above white that is scattered */
    uint32_t tone_map; /* a TONE_MAP_ number */
} MotePostProcess;

/* Returns a surface of linear light that lasts until the next call. The target's own surface is left as it is.
 * Settings that change nothing cost nothing. */
MoteStatus mote_target_post_process(MoteTarget *target, MotePostProcess post_process, const MoteSurface **processed);
