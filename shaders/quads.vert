// Draws a list of pages, one to an instance, with four vertices for each slot.
// work: where the list starts, whether splats have drawn the small sprites, the number of the slab's first page.
#include "library/sprite.glsl"

layout(std430, binding = BINDING_LISTS) restrict readonly buffer Lists { uint lists[]; };

noperspective out vec2 uv;
flat out vec4 paint_color;
flat out vec4 paint_frames;
flat out vec2 paint_size;

void main() {
    uint index = lists[work.x + uint(gl_InstanceID)] - work.z;
    uint slot = uint(gl_VertexID) / 4u;
    Page page = pages[index];
    Row row = rows[page.row];

    Sprite s;
    bool shows = load_sprite(index, slot, page, row, place_page(page, row), s) && slot < page.filled;
    shows = shows && (work.y == 0u || span_of(s) > view.splat_limit);

    uv = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) - 0.5;
    vec2 along = uv * s.paint.size;
    vec2 corner = s.center + s.right * along.x + vec2(-s.right.y, s.right.x) * along.y;
    gl_Position = shows ? vec4(vec3(corner / view.size, s.depth) * 2.0 - 1.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
    paint_color = s.paint.color;
    paint_frames = s.paint.frames;
    paint_size = s.paint.size;
}
