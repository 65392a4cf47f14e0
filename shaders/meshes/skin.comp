// Poses a skinned mesh where it lies in the asset buffer, so that births and draws read it as they do any other.
// runtime/assets/packed_mesh.h has its layout. work: its triangles, and its bones.
uniform uvec3 work;

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_LISTS) restrict buffer Mesh { vec4 texels[]; };

// The previous pose, and then the present one.
layout(std430, binding = BINDING_JOBS) restrict readonly buffer Bones { mat4 bones[]; };

// The cofactors keep a normal square to its surface under any scale. A bone of no size leaves it as it was.
vec3 turn_normal(mat3 basis, vec3 normal) {
    basis /= max(max(length(basis[0]), length(basis[1])), max(length(basis[2]), 1e-18));
    mat3 cofactors = mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
    vec3 turned = cofactors * (determinant(basis) < 0.0 ? -normal : normal);
    return dot(turned, turned) > 1e-30 ? normalize(turned) : normal;
}

void main() {
    uint corner = gl_GlobalInvocationID.x;
    if (corner >= 3u * work.x) return;
    uint rest = 10u * work.x + 4u * corner;
    vec4 position = texels[rest], normal = texels[rest + 1u], weights = texels[rest + 3u];
    uvec4 joints = uvec4(texels[rest + 2u]);
    mat4x3 now = mat4x3(0.0), change = mat4x3(0.0);
    for (int i = 0; i < 4; i++) {
        if (weights[i] == 0.0) continue;
        mat4x3 bone = mat4x3(bones[work.y + joints[i]]);
        now += bone * weights[i];
        // Subtracting first gives a bone that is still a travel of exactly zero.
        change += (bone - mat4x3(bones[joints[i]])) * weights[i];
    }
    texels[2u * corner] = vec4(now * vec4(position.xyz, 1.0), position.w);
    texels[2u * corner + 1u] = vec4(turn_normal(mat3(now), normal.xyz), normal.w);
    texels[7u * work.x + corner] = vec4(change * vec4(position.xyz, 1.0), 0.0);
}
