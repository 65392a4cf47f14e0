// Stages each decal that may show, as a sprite on the screen that covers its box. decal.glsl does the rest.
#include "render/look.glsl"
#include "library/attitude.glsl"
#include "render/sprites/sprite_shape.glsl"
#include "storage/page_jobs.glsl"
#include "render/list/staging.glsl"
#include "render/sprites/staged_sprite.glsl"
#include "render/materials/colors.glsl"

// The least corner and the greatest, in whole pixels. A box that reaches behind the eye may be anywhere.
vec4 pixels_around(vec3 center, mat3 sides) {
    vec4 around = vec4(view.size, 0.0, 0.0);
    for (int i = 0; i < 8; i++) {
        vec4 clip = view.to_clip * vec4(center + sides * (vec3(i & 1, i >> 1 & 1, i >> 2) - 0.5), 1.0);
        if (!(clip.w > 0.0)) return vec4(0.0, 0.0, view.size);
        around = vec4(min(around.xy, floor(on_screen(clip))), max(around.zw, ceil(on_screen(clip))));
    }
    return clamp(around, vec4(0.0), view.size.xyxy);
}

void main() {
    PageJob job;
    if (!find_job(job)) return;
    Source source = open_page(job.page);
    Row row = open_row(job.row);
    Placement placement = place_page(source.page, row);
    Particle p;
    Look look;
    if (FIRST_SLOT >= source.page.filled || !read_particle(source, FIRST_SLOT, row, p) ||
        !apply_look(p, row, placement, look))
        return;

    // `aspect` lengthens the picture, and does not deepen the box.
    vec3 size =
        look.scale * vec3(look.size, 2.0 * look.depth_fade / look.aspect, look.size * look.aspect) * row.head.scale;
    mat3 axes = fixed_axes(p, placement, vec3(0.0, 1.0, 0.0));
    mat3 sides = mat3(axes[0] * size.x, axes[1] * size.y, axes[2] * size.z);
    vec3 position = seen_from_eye(placement, p.position),
         center = position - sides * vec3(look.pivot.x, 0.0, -look.pivot.y);
    if (!all(greaterThan(size, vec3(0.0))) || !is_finite(center + sides * vec3(1.0)) ||
        !may_show(center, 0.5 * length(size)))
        return;
    vec4 around = pixels_around(center, sides);
    uint address;
    if (any(greaterThanEqual(around.xy, around.zw)) ||
        !claim(job, FIRST_SLOT, SPRITE_VECTORS + material_vectors(row), address))
        return;

    Sprite s;
    s.position = center;
    s.depth_fade = s.near_fade = s.light_wrap = 0.0;
    s.material = MaterialInputs(color_to_stage(look, 1.0), vec4(look.frames, 0.0), around.zw - around.xy,
                                emitter.style & ~IS_ORIENTED | texture_slot_bits(job));
    s.outline = WHOLE_SPRITE;
    s.center = 0.5 * (around.xy + around.zw);
    s.right = vec2(1.0, 0.0);
    s.depth = 1.0 - view.far_depth; // on the near plane, so that nothing hides it
    stage_sprite(address, s);
    stage_material(address + SPRITE_VECTORS, job.position, p, row, placement, look);
    uint box = address + SPRITE_VECTORS + MATERIAL_HEAD_VECTORS;
    REPEAT_3(i, stage(box + i, floatBitsToUint(vec4(axes[i], -dot(axes[i], center)) / size[i])));
    mark(job, FIRST_SLOT, MARK_DRAWN, address, sort_key(p, position));
}
