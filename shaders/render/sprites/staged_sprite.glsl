// A sprite takes SPRITE_VECTORS when it is staged.

#ifdef STAGES
void stage_sprite(uint address, Sprite s) {
    stage(address, uvec4(floatBitsToUint(s.position), s.material.style));
    stage(address + 1u, floatBitsToUint(s.material.color));
    stage(address + 2u, floatBitsToUint(s.material.frames));
    stage(address + 3u, floatBitsToUint(is_oriented(s) ? vec4(s.across, 0.0) : vec4(s.center, s.right)));
    stage(address + 4u, floatBitsToUint(vec4(is_oriented(s) ? s.along : vec3(s.material.size, s.depth), s.depth_fade)));
    stage(address + 5u,
          uvec4(floatBitsToUint(s.light_wrap), packUnorm4x8(s.outline), floatBitsToUint(s.near_fade), 0u));
}
#endif

Sprite staged_sprite(uint address) {
    uvec4 head = READ(staged, address);
    head.w = known_style(head.w);
    vec4 first = staged_floats(address + 3u), second = staged_floats(address + 4u);
    vec2 size = is_styled(head.w, LIES_IN_WORLD) ? vec2(0.0) : second.xy;
    MaterialInputs material = MaterialInputs(staged_floats(address + 1u), staged_floats(address + 2u), size, head.w);
    uvec4 last = READ(staged, address + 5u);
    vec4 outline = shape_of(head.w) == SPRITE_TEXTURE ? unpackUnorm4x8(last.y) : WHOLE_SPRITE;
    return Sprite(uintBitsToFloat(head.xyz), second.w, uintBitsToFloat(last.z), uintBitsToFloat(last.x), material,
                  outline, first.xy, first.zw, second.z, first.xyz, second.xyz, address + SPRITE_VECTORS);
}
