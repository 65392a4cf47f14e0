/* Turns a target's light into what a display can show: exposure, then bloom, then a tone map. */
#pragma once

#include "runtime/gpu/gl/target.h"
#include "shaders/layout/post_process.glsl"

typedef struct MotePostProcess {
    float exposure;
    float bloom;       /* the share of the light above white that is scattered */
    uint32_t tone_map; /* a TONE_MAP_ number */
} MotePostProcess;

/* Gives a surface of linear light that lasts until the next call, and leaves the target's own as it is. A post-process
 * that changes nothing costs nothing. */
MoteStatus mote_target_post_process(MoteTarget *target, MotePostProcess post_process, const MoteSurface **processed);
