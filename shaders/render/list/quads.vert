// Draws one run of staged quads, PAGE_SLOTS to an instance. A quad is a sprite, or a segment of a trail or a ribbon.
#include "backend/order.glsl"
#include "render/sprites/sprite_shape.glsl"
#include "render/sprites/staged_sprite.glsl"
#include "render/strips/strip_vertex.glsl"

#define VARYING out
#define FLAT flat
#include "render/varyings.glsl"
#include "render/sprites/corners.glsl"
#include "render/strips/strip_corners.glsl"

void main() {
    uint address, corner = uint(gl_VertexID) % 4u;
    gl_Position = NOWHERE;
    if (!find_staged(uint(gl_InstanceID) * PAGE_SLOTS + uint(gl_VertexID) / 4u, address)) return;
    // Most quads are sprites, and reading one now spares a wait for its style.
    Sprite s = staged_sprite(address);
    if (is_styled(s.material.style, IS_STRIP)) {
        StripVertex vertex = staged_vertex(address + corner * VERTEX_VECTORS);
        gl_Position = clip_of(vertex);
        describe_strip(vertex);
    } else {
        gl_Position = clip_at(s, corner_uv(s, corner));
        describe_sprite(s, corner_uv(s, corner));
    }
}
