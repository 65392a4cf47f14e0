// One corner of a trail or a ribbon. It takes VERTEX_VECTORS when it is staged. A material holds its own fades and
// `light_wrap`, so a corner that has one stages `material_shares` and the material's address in their place.
struct StripVertex {
    vec3 position; // from the eye, in world axes
    uint style;
    vec4 color; // premultiplied
    vec4 frames;
    vec2 uv;
    vec2 fades;
    vec3 normal;
    float light_wrap;
    uint material_address;
};

StripVertex staged_vertex(uint address) {
    uvec4 head = READ(staged, address);
    vec4 across = staged_floats(address + 3u), last = staged_floats(address + 4u);
    return StripVertex(uintBitsToFloat(head.xyz), head.w, staged_floats(address + 1u), staged_floats(address + 2u),
                       across.xy, across.zw, last.xyz, last.w, READ(staged, address + 4u).w);
}

vec4 clip_of(StripVertex vertex) { return to_clip_space(vertex.position, is_styled(vertex.style, ALIGN_GROUND)); }
