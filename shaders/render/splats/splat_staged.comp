// Splats the staged sprites of one run. With WIDE, a group takes a position and a warp takes each of its wide sprites.
// Otherwise PAGE_THREADS take a position, and each splats narrow sprites by itself.
// work: positions, the first of them, the positions in the list.
#define SPLATS_STAGED
#include "library/random.glsl"
#include "render/list/marks.glsl"
#include "render/list/staged.glsl"
#include "render/sprites/sprite_shape.glsl"
#include "render/sprites/staged_sprite.glsl"
#include "render/splats/splatting.glsl"

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_DRAWN_PAGES) restrict readonly buffer DrawnPages { DrawnPage drawn_pages[]; };

#ifdef WIDE
const uint MARK = MARK_WIDE, POSITION_THREADS = GROUP_THREADS, SPRITE_THREADS = WARP_THREADS;
#else
const uint MARK = MARK_NARROW, POSITION_THREADS = PAGE_THREADS, SPRITE_THREADS = 1u;
#endif

void main() {
    uint number = gl_GlobalInvocationID.x / POSITION_THREADS, position = work.y + number;
    if (number >= work.x || drawn_pages[position].quads > 1u) return;
    uvec2 marked = marks_of(position, MARK);
    ivec4 touched = ivec4(0);
    for (uint slot = gl_GlobalInvocationID.x % POSITION_THREADS / SPRITE_THREADS; slot < end_of(marked);
         slot += POSITION_THREADS / SPRITE_THREADS) {
        if (!is_marked(marked, slot)) continue;
        Sprite s = staged_sprite(marks[item_word(position, slot) + ITEM_ADDRESS]);
        ivec4 pixels = pixels_of(s);
        uint noise = noise_of(marks[item_word(position, slot) + ITEM_KEY], s.position.x + s.position.y);
        touched = max(touched, bounds_of(pixels));
#ifdef WIDE
        splat_as_warp(s, pixels, noise);
#else
        splat_alone(s, pixels, noise);
#endif
    }
    if (gl_GlobalInvocationID.x % SPRITE_THREADS == 0u) widen_bounds(touched);
}
