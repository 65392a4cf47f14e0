// Picks one of a mesh's triangles or of an image's pixels, each by its weight. See runtime/assets/alias_table.h.
#ifndef HAS_ALIAS_TABLE
#define HAS_ALIAS_TABLE
#include "library/asset_buffer.glsl"
#include "library/shapes.glsl"

// A float has too few bits to choose fairly among millions, so the entry comes from a whole hash.
int draw_winner(int entries, float count, uint key, float u) {
    uint entry, fraction;
    umulExtended(hash(key + STREAM_SHAPE + 3u), uint(count), entry, fraction);
    vec2 odds = asset_texel(entries + int(entry)).xy;
    return u < odds.x ? int(entry) : int(odds.y);
}

// In place of an asset index, for the mesh that the instance has bound. runtime/effect/shapes/mesh.lua knows it too.
const uint BOUND_MESH = 4096u;

vec4 across_triangle(int first, int stride, vec2 along) {
    vec4 a = asset_texel(first);
    return a + (asset_texel(first + stride) - a) * along.x + (asset_texel(first + 2 * stride) - a) * along.y;
}

// If the mesh is bound or skinned, the row's first param is as runtime/scene/paged/instance_data.c writes it.
void on_mesh(uint asset_index, inout Particle p, Row row, vec3 u, out vec3 position, out vec3 normal) {
    position = normal = vec3(0.0);
    if (asset_index == BOUND_MESH) asset_index = uint(row_param(row, 0u).x) - 1u;
    if (asset_index == ~0u) {
        p.killed = true;
        return;
    }
    vec3 counts = field_size(asset_index); // of its triangles and its bones
    int start = asset_buffer_start(asset_index);
    int triangle = draw_winner(start + 6 * int(counts.x), counts.x, p.key, u.z);
    vec2 folded = u.x + u.y > 1.0 ? 1.0 - u.xy : u.xy;
    vec4 position_and_u = across_triangle(start + 6 * triangle, 2, folded);
    vec4 normal_and_v = across_triangle(start + 6 * triangle + 1, 2, folded);
    position = position_and_u.xyz;
    normal = normal_and_v.xyz;
    birth_uv = vec2(position_and_u.w, 1.0 - normal_and_v.w);
    if (counts.y == 0.0) return;

    vec3 travel = across_triangle(start + 7 * int(counts.x) + 3 * triangle, 1, folded).xyz;
    vec2 share = row_param(row, 0u).yz;
    position -= travel * (1.0 - clamp(share.x - p.age * share.y, 0.0, 1.0));
    birth_velocity = travel * share.y;
}

// From the image's centre, rightwards and downwards. `size` is { width, height }, { width, 0, depth }, or one number,
// which is a width. Alpha has already set the density, so the colour is opaque.
vec2 on_image(uint asset_index, uint key, vec3 u, vec3 size, out vec4 color) {
    vec3 counts = field_size(asset_index);
    int entries = asset_buffer_start(asset_index);
    uvec2 pixel = uvec2(asset_texel(entries + draw_winner(entries, counts.z, key, u.z)).zw);
    color = vec4(unpackUnorm4x8(pixel.y).rgb, 1.0);
    float height = size == size.xxx ? size.x * counts.y / counts.x : size.z != 0.0 ? size.z : size.y;
    vec2 at = vec2(pixel.x % uint(counts.x), pixel.x / uint(counts.x)) + u.xy;
    birth_uv = at / counts.xy;
    return (birth_uv - 0.5) * vec2(size.x, height);
}

#endif
