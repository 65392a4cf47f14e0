// Gives a pixel of a point what a quad's would have had: see slab_sprites.vert.
#include "table/rows.glsl"

flat in vec4 center_and_right;
flat in uint packed_pixels; // the first pixel of its box and the size of that, with 8 bits for each number

vec3 place_in_point() {
    vec2 away = gl_FragCoord.xy - vec2(view.corner) - center_and_right.xy, right = center_and_right.zw;
    return vec3(vec2(dot(away, right), dot(away, up_from(right))) / size_and_fades.xy, place.z);
}

// Each varying that is read slows small points down, and an upright sprite needs only one for this.
bool is_outside_sprite() {
    specialise_emitter();
    if (has(TURNS) || is_styled(OWN_STYLE, ALIGN_VELOCITY))
        return any(greaterThan(abs(place_in_point().xy), vec2(0.5)));
    uvec4 box = uvec4(packed_pixels, packed_pixels >> 8, packed_pixels >> 16, packed_pixels >> 24) & 0xffu;
    return any(greaterThanEqual(uvec2(ivec2(gl_FragCoord.xy) - view.corner) - box.xy & 0xffu, box.zw));
}

#define place place_in_point()
