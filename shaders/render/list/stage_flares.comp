// Stages one piece of each particle's flare, as a sprite: its glow, or one of its ghosts.
#include "render/sprites/sprite.glsl"
#include "storage/page_jobs.glsl"
#include "render/list/staging.glsl"
#include "render/sprites/staged_sprite.glsl"

layout(binding = UNIT_DEPTH_COPY) uniform sampler2D scene_depth;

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
        seen += float(depth == view.far_depth || distance_at(depth, floor(at) + 0.5) >= distance);
    }
    return seen / float(SAMPLES);
}

void main() {
    PageJob job;
    if (!find_job(job)) return;
    Source source = open_page(job.page);
    Row row = open_row(job.row);
    Particle p;
    Sprite s;
    if (!load_sprite(source, FIRST_SLOT, row, place_page(source.page, row), p, s)) return;

    uint number = job.position >> POSITION_BITS & PIECE_MASK;
    FlarePiece piece = read_flare_piece(p, row, emitter.flare + number * FLARE_PIECE_TEXELS, 0.0);
    vec4 clip = view.to_clip * vec4(s.position, 1.0);
    float radius = max(piece.radius, 0.0) * row.head.scale;
    float pixels = max(radius * view.pixels_per_unit.y / clip.w, LEAST_RADIUS);
    s.material.color *= share_in_sight(on_screen(clip), pixels, distance_of(s) - radius - 0.004 * abs(distance_of(s)));
    s.material.style = s.material.style & (SHAPE_BITS | CROSSFADES) | texture_slot_bits(job);
    if (number > 0u) {
        s.center = mix(0.5 * view.size, on_screen(clip), piece.position);
        s.right = vec2(1.0, 0.0);
        s.outline = WHOLE_SPRITE;
        s.material.size = vec2(max(piece.size, 0.0) * view.size.y);
        s.material.color.rgb *= (view.gamma_space != 0u ? piece.color.rgb : to_linear(piece.color.rgb)) * piece.color.a;
        s.material.style = GHOST_SOFT + uint(piece.shape);
    }
    // It is in the lens, so nothing is in front of it.
    s.depth = 1.0 - view.far_depth;

    uint address;
    if (s.material.color.rgb == vec3(0.0) || !claim(job, FIRST_SLOT, SPRITE_VECTORS, address)) return;
    stage_sprite(address, s);
    mark(job, FIRST_SLOT, MARK_DRAWN, address, 0u);
}
