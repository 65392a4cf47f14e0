// Draws a mesh for each slot, one to an instance. work: see render/listed.glsl.
#include "render/look.glsl"
#include "library/asset_buffer.glsl"
#include "render/listed.glsl"

#define VARYING out
#include "render/geometry_varyings.glsl"

#define STREAM_TUMBLE 16u

mat3 turn_about(vec3 axis, float angle) {
    vec2 turn = on_circle(fract(angle / TAU));
    mat3 crossing = mat3(0.0, axis.z, -axis.y, -axis.z, 0.0, axis.x, axis.y, -axis.x, 0.0);
    return mat3(turn.x) + crossing * turn.y + outerProduct(axis, axis) * (1.0 - turn.x);
}

// The least turn that takes +Y along `way`.
mat3 pointing(vec3 way) {
    if (dot(way, way) < 1e-20) return mat3(1.0);
    vec3 halfway = normalize(way) + vec3(0.0, 1.0, 0.0);
    halfway = dot(halfway, halfway) < 1e-8 ? vec3(0.0, 0.0, 1.0) : normalize(halfway);
    return (2.0 * outerProduct(halfway, halfway) - mat3(1.0)) * mat3(-1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, -1.0);
}

// From the mesh's axes to the world's. A frame's scale is already in the particle's size.
mat3 attitude_of(Particle p, mat3 frame) {
#if defined(ALIGN_VELOCITY)
    return pointing(frame * p.velocity) * turn_about(vec3(0.0, 1.0, 0.0), angle_of(p));
#elif defined(ALIGN_VERTICAL)
    return turn_about(vec3(0.0, 1.0, 0.0), angle_of(p));
#else
#if defined(ALIGN_GROUND)
    vec3 axis = vec3(0.0, 1.0, 0.0);
#elif defined(PLANE_XY)
    vec3 axis = vec3(0.0, 0.0, 1.0);
#else
    vec3 axis = on_sphere(random3(p.key, STREAM_TUMBLE).xy);
#endif
    for (int i = 0; i < 3; i++) frame[i] *= inversesqrt(max(dot(frame[i], frame[i]), 1e-30));
    return frame * turn_about(axis, angle_of(p));
#endif
}

void main() {
    uint slot = uint(gl_InstanceID) % PAGE_SLOTS;
    Source source;
    gl_Position = NOWHERE;
    if (!find_listed(uint(gl_InstanceID) / PAGE_SLOTS, slot, source) || slot >= source.page.filled) return;
    Row row = rows[source.page.row];
    Placement placement = place_page(source.page, row);
    Particle p;
    Look look;
    if (!read_particle(source, slot, row, p) || !apply_look(p, row, placement, look)) return;
#ifdef BLEND_CUTOUT
    float ahead = dot((placement.to_eye * vec4(p.position, 1.0)).xyz, view.forward);
    placement.fade = shrink(look, presence(look, placement.fade, ahead));
#endif
    vec3 size = vec3(1.0, look.aspect, 1.0) * (look.size * row.head.scale);
    mat3 attitude = attitude_of(p, mat3(placement.to_eye));
    if (!(size.x > 0.0 && size.y > 0.0) || !is_finite(attitude * size)) return;

    vec3 position, normal;
    triangle_corner(mesh_asset_index(), uint(gl_VertexID), position, normal);
    surface_position = (placement.to_eye * vec4(p.position, 1.0)).xyz + attitude * ((position - look.pivot) * size);
    surface_normal = attitude * (normal * vec3(look.aspect, 1.0, look.aspect));
    uv = corner_texel(mesh_asset_index(), uint(gl_VertexID)) - 0.5;
    material_color = premultiplied(look, 1.0, placement.fade);
    material_frames = look.frames;
    fades = vec2(look.depth_fade, look.near_fade);
    lit_wrap = light_wrap(row);
    gl_Position = view.to_clip * vec4(surface_position, 1.0);
}
