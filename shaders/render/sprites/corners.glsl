// Writes one corner of a sprite, in a vertex shader.
#define VARYING out
#include "render/varyings.glsl"

// The ways in the world that its width and its height go.
mat2x3 axes_of(Sprite s) {
    if (is_oriented(s)) return mat2x3(normalize(s.across), normalize(s.along));
    mat2x3 lines = mat2x3(transpose(view.to_clip));
    lines -= outerProduct(view.forward, view.forward * lines);
    return mat2x3(normalize(lines[0]), normalize(lines[1])) * mat2(s.right, up_from(s.right));
}

void emit_corner(Sprite s) {
    vec2 uv = vec2((gl_VertexID & 1) == 0 ? s.outline.x : s.outline.z, 1.0 - ((gl_VertexID & 2) == 0 ? s.outline.w : s.outline.y)) - 0.5;
    vec3 position = s.position;
    vec2 along = uv * s.material.size;
    vec2 corner = s.center + s.right * along.x + up_from(s.right) * along.y;
    if (is_oriented(s)) {
        position += s.across * uv.x + s.along * uv.y;
        gl_Position = to_clip_space(position, is_styled(s.material.style, ALIGN_GROUND));
    } else {
        gl_Position = vec4(corner / view.size * 2.0 - 1.0, z_of(s.depth), 1.0);
    }
    place = vec3(uv, dot(position, view.forward));
    material_color = s.material.color;
    material_frames = s.material.frames;
    size_and_fades = vec4(s.material.size, s.depth_fade, 0.0);
    material_style = s.material.style;
#ifdef LIGHTS_PIXELS
    mat2x3 axes = mat2x3(0.0);
    if (is_styled(s.material.style, LIT_PER_PIXEL)) {
        axes = axes_of(s);
        vec4 clip = view.to_clip * vec4(s.position, 1.0);
        vec2 away = (corner - on_screen(clip)) * clip.w / view.pixels_per_unit;
        if (!is_oriented(s)) position += axes * (away * mat2(s.right, up_from(s.right)));
    }
    surface_position = position;
    surface_normal = axes[0];
    along_and_wrap = vec4(axes[1], s.light_wrap);
#endif
}
