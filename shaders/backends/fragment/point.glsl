// Gives a pixel of a point what a quad's would have had: see slab_sprites.vert.
flat in vec4 center_and_right;

vec3 place_in_point() {
    vec2 away = gl_FragCoord.xy - vec2(view.corner) - center_and_right.xy, right = center_and_right.zw;
    return vec3(vec2(dot(away, right), dot(away, up_from(right))) / size_and_fades.xy, place.z);
}

#define place place_in_point()
