// Reads a world's fields and meshes. runtime/gpu/particles/asset_buffer.c writes the headers, and runtime/assets the
// rest. A grid's outermost cells lie at 0 and 1, and past them it keeps their values.
#ifndef HAS_ASSET_BUFFER
#define HAS_ASSET_BUFFER

layout(binding = UNIT_ASSET_BUFFER) uniform FLOAT_LIST asset_buffer;

vec4 asset_texel(int index) { return FLOATS_AT(asset_buffer, index); }

// Its size and its first row, then its least corner, then its greatest.
vec4 asset_buffer_header(uint asset_index, int texel) { return asset_texel(int(asset_index) * 3 + texel); }
int asset_buffer_start(uint asset_index) { return int(asset_buffer_header(asset_index, 0).w) * 16; }

// In cells.
vec3 field_size(uint asset_index) { return asset_buffer_header(asset_index, 0).xyz; }

// The eight cells around a point.
struct Neighbours {
    int first;
    ivec3 next; // what to add to an index for the next cell along each axis
    vec3 along; // from the first to the last
};

Neighbours neighbours_of(uint asset_index, vec3 uvw) {
    ivec3 size = ivec3(field_size(asset_index));
    ivec3 stride = ivec3(1, size.x, size.x * size.y);
    vec3 at = clamp(uvw, 0.0, 1.0) * vec3(size - 1);
    ivec3 cell = max(min(ivec3(at), size - 2), 0);
    return Neighbours(cell.x + cell.y * stride.y + cell.z * stride.z, min(size - 1, 1) * stride, at - vec3(cell));
}

vec3 vectors_across(int at, Neighbours n) {
    return mix(mix(asset_texel(at).xyz, asset_texel(at + n.next.x).xyz, n.along.x),
               mix(asset_texel(at + n.next.y).xyz, asset_texel(at + n.next.y + n.next.x).xyz, n.along.x), n.along.y);
}

vec3 field_at(uint asset_index, vec3 uvw, bool wrap) {
    Neighbours n = neighbours_of(asset_index, wrap ? fract(uvw) : uvw);
    int at = asset_buffer_start(asset_index) + n.first;
    return mix(vectors_across(at, n), vectors_across(at + n.next.z, n), n.along.z);
}

float asset_buffer_number(int start, int index) { return asset_texel(start + (index >> 2))[index & 3]; }

// The value in one layer, and its change for each cell along x and y.
vec3 numbers_across(int start, int at, Neighbours n) {
    vec2 left = vec2(asset_buffer_number(start, at), asset_buffer_number(start, at + n.next.y));
    vec2 rise =
        vec2(asset_buffer_number(start, at + n.next.x), asset_buffer_number(start, at + n.next.y + n.next.x)) - left;
    vec2 rows = left + rise * n.along.x;
    return vec3(mix(rows.x, rows.y, n.along.y), mix(rise.x, rise.y, n.along.y), rows.y - rows.x);
}

// The height, and its slopes along u and v.
vec3 height_at(uint asset_index, vec2 uv) {
    Neighbours n = neighbours_of(asset_index, vec3(uv, 0.0));
    return numbers_across(asset_buffer_start(asset_index), n.first, n) * vec3(1.0, field_size(asset_index).xy - 1.0);
}

// The change for each cell along each axis, and the value.
vec4 number_at(uint asset_index, vec3 uvw) {
    Neighbours n = neighbours_of(asset_index, uvw);
    vec3 near = numbers_across(asset_buffer_start(asset_index), n.first, n);
    vec3 far = numbers_across(asset_buffer_start(asset_index), n.first + n.next.z, n);
    vec3 between = mix(near, far, n.along.z);
    return vec4(between.yz, far.x - near.x, between.x);
}

// The outward normal and the signed distance, in the mesh's own units. Outside the grid it is a lower bound: all of
// the mesh lies behind the grid's nearest point, so the two distances make a right angle or a wider one.
vec4 distance_at(uint asset_index, vec3 point) {
    vec3 low = asset_buffer_header(asset_index, 1).xyz;
    vec3 high = asset_buffer_header(asset_index, 2).xyz;
    vec4 found = number_at(asset_index, (point - low) / (high - low));
    vec3 normal = dot(found.xyz, found.xyz) > 1e-36 ? normalize(found.xyz) : vec3(0.0, 1.0, 0.0);
    vec3 beyond = point - clamp(point, low, high);
    if (beyond == vec3(0.0)) return vec4(normal, found.w);
    return vec4(normalize(beyond + normal * found.w), length(vec4(beyond, found.w)));
}

// How far a mesh reaches from its origin, along each axis.
vec3 mesh_reach(uint asset_index) {
    return max(abs(asset_buffer_header(asset_index, 1).xyz), abs(asset_buffer_header(asset_index, 2).xyz));
}

// A corner is 3 × its triangle, plus 0, 1 or 2.
void triangle_corner(uint asset_index, uint corner, out vec3 position, out vec3 normal) {
    int at = asset_buffer_start(asset_index) + 2 * int(corner);
    position = asset_texel(at).xyz;
    normal = asset_texel(at + 1).xyz;
}

vec2 corner_texel(uint asset_index, uint corner) {
    int at = asset_buffer_start(asset_index) + 2 * int(corner);
    return vec2(asset_texel(at).w, asset_texel(at + 1).w);
}

#endif
