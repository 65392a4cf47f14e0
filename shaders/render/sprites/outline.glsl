// Trims a large sprite to the part of its texture that is not clear, which spares the rasterizer the rest.

// Left, top, right and bottom, from 0 to 1.
vec4 outline_of_cell(Row row, float cell) {
    uint number = uint(cell);
    return unpackUnorm4x8(table_words(row, emitter.outlines + number / 4u)[number % 4u]);
}

// About how many pixels it would cover if all of it were in view.
float pixel_area(Sprite s) {
    if (!is_oriented(s)) return s.material.size.x * s.material.size.y;
    float w = (view.to_clip * vec4(s.position, 1.0)).w +
              (has_perspective() ? 0.5 * (length(s.across) + length(s.along)) : 0.0);
    float facing = abs(dot(cross(s.across, s.along), normalize(towards_eye(s.position))));
    return facing * view.pixels_per_unit.x * view.pixels_per_unit.y / (w * w);
}

// A coarser level of detail spreads the picture by up to this many pixels.
const float MIPMAP_SPREAD = 3.0;

vec4 outline_of(Sprite s, Row row, float cells) {
    float margin = MIPMAP_SPREAD * inversesqrt(pixel_area(s)) + 0.5 / 255.0;
    bool is_trimmed =
        shape_of(emitter.style) == SPRITE_TEXTURE && !is_styled(emitter.style, BLEND_FACTORS) && margin < 0.1;
    if (!is_trimmed || max(s.material.frames.x, s.material.frames.y) >= cells ||
        min(s.material.frames.x, s.material.frames.y) < 0.0)
        return WHOLE_SPRITE;
    vec4 first = outline_of_cell(row, s.material.frames.x);
    vec4 second = is_styled(emitter.style, CROSSFADES) ? outline_of_cell(row, s.material.frames.y) : first;
    return vec4(min(first.xy, second.xy) - margin, max(first.zw, second.zw) + margin);
}
