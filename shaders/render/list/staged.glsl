// The staged sprites, vertices and meshes of a draw list.
#ifndef HAS_STAGED
#define HAS_STAGED
#include "layout/draw_list.glsl"

#ifdef STAGES
STORAGE(BINDING_STAGED, READS_AND_WRITES, uvec4, staged);

void stage(uint address, uvec4 words) { WRITE_VECTOR(staged, address, words); }
#elif defined(SPLATS_STAGED)
STORAGE(BINDING_STAGED_TO_SPLAT, readonly, uvec4, staged);
#else
STORAGE(BINDING_STAGED, readonly, uvec4, staged);
#endif

vec4 staged_floats(uint address) { return uintBitsToFloat(READ(staged, address)); }
#endif
