// A material is staged for each particle, after its sprite, its mesh or its corners. A segment of a ribbon has those of
// both its particles, the newer first. runtime/effect/table/material.lua counts these vec4s:
//
//   1  a MaterialHead
//   1  intensity, the share that shows, specular, shininess
//   1  depth_fade, near_fade, light_wrap, fresnel
//   1  the scale and the offset of its texture
//   3  with IS_DECAL, the rows of the matrix that takes a place to its box, which runs from -0.5 to 0.5
//   1  with HAS_MASK, that texture's scale and offset
//   3  with ERODES, the same; then amount, softness, edge_width and edge_intensity; then the edge's colour
//   1  for each key of its ramp: the colour in two words, its time, and its ease as two halves
//   1  with DISTORTS, the distortion
//   1  with a `pixel`, its instance's tint
//      what its `pixel` reads of `p` and `env`
#ifndef HAS_MATERIAL_LAYOUT
#define HAS_MATERIAL_LAYOUT
const uint MATERIAL_HEAD_VECTORS = 4u;

struct MaterialHead {
    uint flags;
    uint mask_slot, erosion_slot; // among the draw's textures
    uint vectors, ramp_keys;
    uint counters; // of its emitter instance
    uint key;      // its particle's
};

uvec4 pack_head(MaterialHead head) {
    return uvec4(head.flags | head.mask_slot << 24 | head.erosion_slot << 28, head.vectors | head.ramp_keys << 16,
                 head.counters, head.key);
}

MaterialHead unpack_head(uvec4 words) {
    return MaterialHead(words.x & 0xffffffu, words.x >> 24 & 15u, words.x >> 28, words.y & 0xffffu, words.y >> 16,
                        words.z, words.w);
}
#endif
