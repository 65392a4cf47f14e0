// Picks one of a mesh's triangles or of an image's pixels, each by its weight. See runtime/assets/alias_table.h.
#ifndef HAS_ALIAS_TABLE
#define HAS_ALIAS_TABLE
#include "library/asset_buffer.glsl"

// A float has too few bits to choose fairly among millions, so the entry comes from a whole hash.
int draw_winner(int entries, float count, uint key, float u) {
    uint entry, fraction;
    umulExtended(hash(key + STREAM_SHAPE + 3u), uint(count), entry, fraction);
    vec2 odds = texelFetch(asset_buffer, entries + int(entry)).xy;
    return u < odds.x ? int(entry) : int(odds.y);
}

void on_mesh(uint asset_index, uint key, vec3 u, out vec3 position, out vec3 normal) {
    float count = field_size(asset_index).x;
    uint triangle = uint(draw_winner(asset_buffer_start(asset_index) + 6 * int(count), count, key, u.z));
    vec2 folded = u.x + u.y > 1.0 ? 1.0 - u.xy : u.xy;
    vec3 a, b, c;
    mat3 normals;
    triangle_corner(asset_index, 3u * triangle, a, normals[0]);
    triangle_corner(asset_index, 3u * triangle + 1u, b, normals[1]);
    triangle_corner(asset_index, 3u * triangle + 2u, c, normals[2]);
    position = a + (b - a) * folded.x + (c - a) * folded.y;
    normal = normals * vec3(1.0 - folded.x - folded.y, folded);
}

// From the image's centre, rightwards and downwards. `size` is { width, height }, { width, 0, depth }, or one number,
// which is a width. Alpha has already set the density, so the colour is opaque.
vec2 on_image(uint asset_index, uint key, vec3 u, vec3 size, out vec4 color) {
    vec3 counts = field_size(asset_index);
    int entries = asset_buffer_start(asset_index);
    uvec2 pixel = uvec2(texelFetch(asset_buffer, entries + draw_winner(entries, counts.z, key, u.z)).zw);
    color = vec4(unpackUnorm4x8(pixel.y).rgb, 1.0);
    float height = size == size.xxx ? size.x * counts.y / counts.x : size.z != 0.0 ? size.z : size.y;
    vec2 at = vec2(pixel.x % uint(counts.x), pixel.x / uint(counts.x)) + u.xy;
    return (at / counts.xy - 0.5) * vec2(size.x, height);
}

#endif
