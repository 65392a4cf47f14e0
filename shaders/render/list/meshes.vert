// Draws one run of staged meshes, one to an instance. work.z: the mesh's asset index.
#include "render/style.glsl"
#include "library/asset_buffer.glsl"
#include "backend/order.glsl"
#include "render/materials/layout.glsl"

#define VARYING out
#define FLAT flat
#include "render/varyings.glsl"

void main() {
    uint address, number = uint(gl_InstanceID);
#ifdef MATERIALS
    number >>= uint(takes_two_passes());
#endif
    gl_Position = NOWHERE;
    if (!find_staged_mesh(number, address)) return;
#ifdef MATERIALS
    material_address = address + MESH_VECTORS;
    material_shares = vec2(1.0, 0.0);
    hidden_side = (unpack_head(READ(staged, material_address)).flags & HIDES_BACKS) != 0u ? -1.0 : 0.0;
    if (takes_two_passes()) hidden_side = gl_InstanceID % 2 == 0 ? 1.0 : -1.0;
#endif
    vec4 x = staged_floats(address + 3u), y = staged_floats(address + 4u), z = staged_floats(address + 5u);
    vec4 last = staged_floats(address + 6u);
    mat3 attitude = mat3(x.xyz, y.xyz, z.xyz);

    vec3 position, normal;
    triangle_corner(work.z, uint(gl_VertexID), position, normal);
    vec3 size = vec3(x.w, y.w, z.w), shape = size / max(size.x, max(size.y, size.z));
    surface_position = staged_floats(address).xyz + attitude * (position * size);
    surface_normal = attitude * (normal * shape.yzx * shape.zxy);
    along_and_wrap = vec4(vec3(0.0), last.z);
    place = vec3(corner_texel(work.z, uint(gl_VertexID)) - 0.5, dot(surface_position, view.forward));
    material_color = staged_floats(address + 1u);
    material_frames = staged_floats(address + 2u);
    size_and_fades = vec4(0.0, 0.0, last.xy);
    material_style = READ(staged, address).w;
    gl_Position = view.to_clip * vec4(surface_position, 1.0);
}
