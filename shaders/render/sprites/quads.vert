// Draws pages, one to an instance, with four vertices for each slot. The pages are a chunk's, or else those of a list,
// as render/listed.glsl finds them.
#include "render/sprites/sprite.glsl"

#define VARYING out
#include "render/sprites/quad_varyings.glsl"

#ifdef PREPASS
#define PREPASS_TYPE Sprite
#define PREPASS_ACCESS readonly
#include "render/prepass_buffer.glsl"

bool find_sprite(uint slot, out Sprite s) {
    s = prepass[uint(gl_InstanceID) * PAGE_SLOTS + slot];
    return s.material.size.x > 0.0;
}
#else
#include "render/listed.glsl"

bool find_sprite(uint slot, out Sprite s) {
    Source source;
    find_listed(uint(gl_InstanceID), slot, source);
    Row row = rows[source.page.row];
    return load_sprite(source, slot, row, place_page(source.page, row), s) &&
           (work.y == 0u || span_of(s) > view.splat_limit);
}
#endif

void main() {
    Sprite s;
    bool shows = find_sprite(uint(gl_VertexID) / 4u, s);
    uv = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) - 0.5;
    vec3 position;
    vec4 corner = corner_of(s, uv, position);
    gl_Position = shows ? corner : NOWHERE;
    material_color = s.material.color;
    material_frames = s.material.frames;
    material_size = s.material.size;
#if defined(LIT) && !defined(LIT_PER_PARTICLE)
    lit_position = position;
    mat2x3 axes = axes_of(s);
    lit_across = axes[0];
    lit_along = axes[1];
    lit_wrap = s.wrap;
#endif
#ifdef DEPTH_FADE
    fading = vec2(dot(position, view.forward), s.depth_fade);
#endif
}
