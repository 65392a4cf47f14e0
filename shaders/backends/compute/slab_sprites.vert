// Draws the sprites that splat.comp has found too large, with one page to an instance and four vertices for each slot.
// work: where the list of flagged pages starts, and in z, the first of the pages that it covers.
#include "render/sprites/sprite.glsl"

#define VARYING out
#define FLAT flat
#include "render/varyings.glsl"
#include "render/sprites/corners.glsl"

layout(std430, binding = BINDING_LISTS) restrict readonly buffer Lists { uint lists[]; };

void main() {
    Source source = open_page(work.z + lists[work.x + uint(gl_InstanceID)]);
    Row row = open_row(source.row);
    Particle p;
    Sprite s;
    bool shows = load_sprite(source, uint(gl_VertexID) / 4u, row, place_page(source.page, row), p, s);
    vec2 uv = corner_uv(s, uint(gl_VertexID) % 4u);
    describe_sprite(s, uv);
    gl_Position = shows && span_of(s) > view.splat_limit ? clip_at(s, uv) : NOWHERE;
}
