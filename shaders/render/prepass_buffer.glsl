// The buffer of a round. A shader first defines STAGED_ACCESS and STAGED_TYPE, and may define STAGED_BINDING.
#include "layout/prepass.glsl"
#ifndef STAGED_BINDING
#define STAGED_BINDING BINDING_STAGED
#endif

layout(std140, binding = UNIFORM_ROUND) uniform RoundBlock { StageRound stage_round; };
layout(std430, binding = STAGED_BINDING) restrict STAGED_ACCESS buffer Staged {
    uint command[STAGED_HEAD_BYTES / 4u];
    STAGED_TYPE staged[];
};
