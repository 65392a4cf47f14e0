// The rectangle of pixels that each quad of the order may touch. A chunk of GROUP_THREADS quads has one round them all,
// and then theirs. A box is packed as its least corner and the corner past its greatest.
#include "backend/order.glsl"
#include "render/sprites/sprite_shape.glsl"
#include "render/sprites/staged_sprite.glsl"
#include "render/strips/strip_vertex.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_BOXES) restrict buffer Boxes { uvec2 boxes[]; };

uint chunk_box_index(uint chunk) { return chunk * (GROUP_THREADS + 1u); }
uint box_index(uint quad) { return chunk_box_index(quad / GROUP_THREADS) + 1u + quad % GROUP_THREADS; }

uvec2 pack_box(uvec4 box) { return box.xz | box.yw << 16; }
uvec4 unpack_box(uvec2 words) { return uvec4(words.x & 0xffffu, words.x >> 16, words.y & 0xffffu, words.y >> 16); }

// Only what is needed to place it.
vec4 strip_corner(uint address, uint corner) { return clip_of(staged_vertex(address + corner * VERTEX_VECTORS)); }
