// Draws one run of staged quads, PAGE_SLOTS to an instance. A quad is a sprite, or a segment of a trail or a ribbon.
#include "render/list/ordered.glsl"
#include "render/sprites/sprite_shape.glsl"
#include "render/sprites/staged_sprite.glsl"
#include "render/sprites/corners.glsl"
#include "render/strips/strip_vertex.glsl"

void emit_strip_vertex(StripVertex vertex) {
    gl_Position = clip_of(vertex);
    place = vec3(vertex.uv, dot(vertex.position, view.forward));
    material_color = vertex.color;
    material_frames = vertex.frames;
    size_and_fades = vec4(0.0, 0.0, vertex.fades);
    material_style = vertex.style;
#ifdef LIGHTS_PIXELS
    surface_position = vertex.position;
    surface_normal = vertex.normal;
    along_and_wrap = vec4(vec3(0.0), vertex.light_wrap);
#endif
}

void main() {
    uint address;
    gl_Position = NOWHERE;
    if (!find_staged(uint(gl_InstanceID) * PAGE_SLOTS + uint(gl_VertexID) / 4u, address)) return;
    // Most quads are sprites, and reading one now spares a wait for its style.
    Sprite s = staged_sprite(address);
    if (is_styled(s.material.style, IS_STRIP)) {
        emit_strip_vertex(staged_vertex(address + uint(gl_VertexID) % 4u * VERTEX_VECTORS));
    } else {
        emit_corner(s);
    }
}
