// Computes a prop's vertices. A mesh is a list of triangles. Any other shape is one or six grids, and each instance is
// a strip along one row of them. work: a grid's columns and rows.
#include "layout/prop.glsl"
#include "library/asset_buffer.glsl"
#include "render/view.glsl"

layout(std140, binding = UNIFORM_PROP) uniform PropBlock { PropUniforms prop; };
uniform uvec3 work;

out vec3 from_eye;
out vec3 smooth_normal;

// From 0 to 1 across its grid.
vec2 grid_point() {
    return vec2(gl_VertexID / 2, uint(gl_InstanceID) % work.y + uint(gl_VertexID & 1)) / vec2(work.xy);
}

// Turns a point on top of a cube to this instance's face.
vec3 on_face(vec3 point) {
    uint face = uint(gl_InstanceID) / work.y;
    if (face >= 3u) point.y = -point.y;
    return face % 3u == 0u ? point : face % 3u == 1u ? point.yzx : point.zxy;
}

void pull_vertex(out vec3 position, out vec3 normal) {
    if (prop.shape == PROP_MESH) {
        triangle_corner(prop.asset_index, uint(gl_VertexID), position, normal);
        return;
    }
    vec2 uv = grid_point();
    position = vec3(uv.x - 0.5, 0.0, uv.y - 0.5);
    normal = vec3(0.0, 1.0, 0.0);
    if (prop.shape == PROP_HEIGHTMAP) {
        // The slope jumps at a vertex, so it is the mean of the cells on either side.
        vec2 half_cell = 0.5 / vec2(work.xy);
        position.y = height_at(prop.asset_index, uv).x;
        normal.xz =
            -(height_at(prop.asset_index, uv - half_cell).yz + height_at(prop.asset_index, uv + half_cell).yz) / 2.0;
    } else if (prop.shape != PROP_PLANE) {
        position = on_face(position + normal / 2.0);
        normal = prop.shape == PROP_BOX ? on_face(normal) : normalize(position);
        if (prop.shape == PROP_SPHERE) position = normal / 2.0;
    }
}

// The cofactors keep a normal square to its surface under any scale, even one that flattens it.
vec3 turn_normal(mat3 basis, vec3 normal) {
    basis /= max(max(length(basis[0]), length(basis[1])), max(length(basis[2]), 1e-18));
    mat3 cofactors = mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
    return cofactors * (determinant(basis) < 0.0 ? -normal : normal);
}

void main() {
    vec3 position, normal;
    pull_vertex(position, normal);
    vec4 x = prop.frame.axes[0], y = prop.frame.axes[1], z = prop.frame.axes[2];
    mat3 basis = mat3(x.xyz * prop.size.x, y.xyz * prop.size.y, z.xyz * prop.size.z);
    vec3 center = vec3(prop.frame.origin - view.eye_origin) + (vec3(x.w, y.w, z.w) - view.eye_fraction);
    from_eye = center + basis * position;
    smooth_normal = turn_normal(basis, normal);
    gl_Position = view.to_clip * vec4(from_eye, 1.0);
}
