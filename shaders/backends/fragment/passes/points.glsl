// A pass that blends draws a point onto each texel of a texture of floats. pass_words[0].x: the rows of the texture.
flat out vec4 amounts;

void blend_onto(uint texel, bool is_wanted) {
    vec2 at = (vec2(place_in_storage(texel)) + 0.5) / vec2(1 << STORAGE_WIDTH_BITS, pass_words[0].x);
    gl_Position = is_wanted ? vec4(at * 2.0 - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
    gl_PointSize = 1.0;
}
