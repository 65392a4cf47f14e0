// Draws a specialised emitter's sprites straight from its pages, with nothing staged. An instance is one page job. With
// DRAWS_POINTS each slot is a point, which is far quicker than a quad. work.y: the first job.
#include "render/sprites/sprite.glsl"

#define VARYING out
#define FLAT flat
#include "render/varyings.glsl"
#include "render/sprites/corners.glsl"

STORAGE(BINDING_JOBS, readonly, PageJob, page_jobs);

#ifdef DRAWS_POINTS
const uint SLOT_VERTICES = 1u;

flat out vec4 center_and_right;
flat out uint packed_pixels;

// A point is a square of whole pixels. It stays within the view, since a driver may drop one whose centre is outside.
vec4 place_vertex(Sprite s) {
    vec4 pixels = vec4(pixels_of(s));
    float side = max(pixels.z - pixels.x, pixels.w - pixels.y);
    describe_sprite(s, vec2(0.0));
    center_and_right = vec4(s.center, s.right);
    gl_PointSize = max(side, 1.0);
    uvec4 box = uvec4(pixels.xy, pixels.zw - pixels.xy) & 0xffu;
    packed_pixels = box.x | box.y << 8 | box.z << 16 | box.w << 24;
    vec2 middle = min(pixels.xy, view.size - side) + 0.5 * side;
    return side > 0.0 ? vec4(middle / view.size * 2.0 - 1.0, z_of(s.depth), 1.0) : NOWHERE;
}
#else
const uint SLOT_VERTICES = 4u;

vec4 place_vertex(Sprite s) {
    vec2 uv = corner_uv(s, uint(gl_VertexID) % 4u);
    describe_sprite(s, uv);
    return clip_at(s, uv);
}
#endif

void main() {
    PageJob job = READ(page_jobs, work.y + uint(gl_InstanceID));
    Source source = open_page(job.page);
    Row row = open_row(job.row);
    Particle p;
    Sprite s;
    bool shows = load_sprite(source, uint(gl_VertexID) / SLOT_VERTICES, row, place_page(source.page, row), p, s);
    vec4 position = place_vertex(s);
    gl_Position = shows ? position : NOWHERE;
}
