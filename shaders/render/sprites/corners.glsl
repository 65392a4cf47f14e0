// Sets the varyings for a point of a sprite.

// The ways in the world that its width and its height go.
mat2x3 axes_of(Sprite s) {
    if (is_oriented(s)) return mat2x3(normalize(s.across), normalize(s.along));
    return screen_axes() * mat2(s.right, up_from(s.right));
}

// `uv` is as in `shade`.
void describe_sprite(Sprite s, vec2 uv) {
    vec3 position = is_oriented(s) ? s.position + s.across * uv.x + s.along * uv.y : s.position;
    place = vec3(uv, dot(position, view.forward));
    material_color = s.material.color;
    material_frames = s.material.frames;
    size_and_fades = vec4(s.material.size, s.depth_fade, s.near_fade);
    material_style = s.material.style;
#ifdef MATERIALS
    material_address = s.material_address;
    material_shares = vec2(1.0, 0.0);
#endif
#ifdef HAS_SURFACE
    mat2x3 axes = mat2x3(0.0);
    if (is_styled(s.material.style, LIT_PER_PIXEL | READS_SURFACE)) {
        axes = axes_of(s);
        vec4 clip = view.to_clip * vec4(s.position, 1.0);
        vec2 away = (screen_point_at(s, uv) - on_screen(clip)) * clip.w / view.pixels_per_unit;
        if (!is_oriented(s)) position += axes * (away * mat2(s.right, up_from(s.right)));
    }
    surface_position = position;
    surface_normal = axes[0];
    along_and_wrap = vec4(axes[1], s.light_wrap);
#endif
}
