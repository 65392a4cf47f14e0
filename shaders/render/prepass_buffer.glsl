// The buffer that the vertex prepass fills for one chunk. A shader first defines PREPASS_ACCESS and PREPASS_TYPE, and
// may define PREPASS_BINDING.
#include "layout/prepass.glsl"
#ifndef PREPASS_BINDING
#define PREPASS_BINDING BINDING_PREPASS
#endif

layout(std140, binding = UNIFORM_CHUNK) uniform ChunkBlock { PrepassChunk prepass_chunk; };
layout(std430, binding = PREPASS_BINDING) restrict PREPASS_ACCESS buffer PrepassBuffer {
    uint command[PREPASS_HEAD_BYTES / 4u];
    PREPASS_TYPE prepass[];
};
