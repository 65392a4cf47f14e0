// One corner of a trail or a ribbon.
struct StripVertex {
    vec4 clip;
    vec4 color; // premultiplied
    vec2 uv;
    vec2 fades;
    vec3 position;
    float wrap;
    vec3 normal;
    bool is_splatted; // of a trail's first: the rasterizer is to leave it out
};

#ifdef VARYING
#include "render/geometry_varyings.glsl"

void emit_strip_vertex(StripVertex vertex, vec3 frames) {
    gl_Position = vertex.clip;
    uv = vertex.uv;
    material_color = vertex.color;
    material_frames = frames;
    surface_position = vertex.position;
    surface_normal = vertex.normal;
    fades = vertex.fades;
    lit_wrap = vertex.wrap;
}
#endif
