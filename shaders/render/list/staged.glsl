// The staged sprites, vertices and meshes of a draw list.
#ifndef HAS_STAGED
#define HAS_STAGED
#include "layout/draw_list.glsl"

#ifdef STAGES
layout(std430, binding = BINDING_STAGED) restrict buffer Staged { uvec4 staged[]; };
#elif defined(SPLATS_STAGED)
layout(std430, binding = BINDING_STAGED_TO_SPLAT) restrict readonly buffer Staged { uvec4 staged[]; };
#else
layout(std430, binding = BINDING_STAGED) restrict readonly buffer Staged { uvec4 staged[]; };
#endif

vec4 staged_floats(uint address) { return uintBitsToFloat(staged[address]); }
#endif
