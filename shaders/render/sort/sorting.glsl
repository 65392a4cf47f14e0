// What the three kernels of a pass share. work: the pairs that the sort began with, the pass's shift.
#include "layout/sort.glsl"

uniform uvec3 work;

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_TABLES) restrict buffer Tables { uint tables[]; };
layout(std430, binding = BINDING_PAIRS) restrict readonly buffer Pairs { uvec2 pairs[]; };

uint pair_count() { return work.y == 0u ? work.x : tables[TABLE_SEEN]; }
uint digit_of(uint key) { return (key >> work.y) % GROUP_THREADS; }
