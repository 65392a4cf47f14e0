// Draws one piece of each particle's flare: its glow, or one of its ghosts. work: see render/listed.glsl.
#include "render/sprites/sprite.glsl"
#include "render/listed.glsl"

layout(binding = UNIT_DEPTH_COPY) uniform sampler2D scene_depth;

out vec2 uv;
flat out vec4 material_color;
flat out vec4 material_frames;
flat out vec2 material_size;
flat out int ghost_shape; // -1 for the glow

const int SAMPLES = 96;
const float GOLDEN_TURN = 0.381966;

// Even a point fades over a few pixels, so that it does not blink.
const float LEAST_RADIUS = 2.0;

// The share of a disc that is in the picture and that nothing covers. A ball of its radius round it does not count.
float share_in_sight(vec2 center, float pixels, float distance) {
    float seen = 0.0;
    for (int i = 0; i < SAMPLES; i++) {
        vec2 at =
            center + on_circle(fract(float(i) * GOLDEN_TURN)) * (pixels * sqrt((float(i) + 0.5) / float(SAMPLES)));
        if (any(lessThan(at, vec2(0.0))) || any(greaterThanEqual(at, view.size))) continue;
        float depth = view.has_depth_copy != 0u ? texelFetch(scene_depth, ivec2(at), 0).r : view.far_depth;
        seen += float(depth == view.far_depth || distance_at(depth) >= distance);
    }
    return seen / float(SAMPLES);
}

void main() {
    uint slot = uint(gl_VertexID) / 4u;
    Source source;
    Particle p;
    Sprite s;
    gl_Position = NOWHERE;
    if (!find_listed(uint(gl_InstanceID), slot, source) || slot >= source.page.filled) return;
    Row row = rows[source.page.row];
    if (!read_particle(source, slot, row, p)) return;
    bool shows = make_sprite(p, row, place_page(source.page, row), s);
#ifdef HAS_COUNTS
    report_fault(p);
#endif
    if (!shows || p.killed) return;

    vec4 clip = view.to_clip * vec4(s.position, 1.0);
    vec2 center = (clip.xy / clip.w * 0.5 + 0.5) * view.size;
    float radius = max(flare_radius(p, row), 0.0) * row.head.scale;
    float pixels = max(radius * view.pixels_per_unit.y / clip.w, LEAST_RADIUS);
    s.material.color *= share_in_sight(center, pixels, s.distance - radius - 0.004 * abs(s.distance));
    ghost_shape = -1;
    if (view.piece > 0u) {
        vec3 form;
        vec4 color;
        find_ghost(view.piece, p, row, form, color);
        s.center = mix(0.5 * view.size, center, form.x);
        s.right = vec2(1.0, 0.0);
        s.material.size = vec2(max(form.y, 0.0) * view.size.y);
#ifndef GAMMA_SPACE_TARGET
        color.rgb = to_linear(color.rgb);
#endif
        s.material.color.rgb *= color.rgb * color.a;
        ghost_shape = int(form.z);
    }
    if (s.material.color.rgb == vec3(0.0)) return;

    // It is in the lens, so nothing is in front of it.
    s.depth = 1.0 - view.far_depth;
    uv = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) - 0.5;
    vec3 position;
    gl_Position = corner_of(s, uv, position);
    material_color = s.material.color;
    material_frames = s.material.frames;
    material_size = s.material.size;
}
