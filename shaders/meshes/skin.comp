// Poses a skinned mesh where it lies in the asset buffer, so that births and draws read it as they do any other.
// runtime/assets/packed_mesh.h has its layout. work: its triangles, and its bones.
uniform uvec3 work;

layout(local_size_x = GROUP_THREADS) in;
STORAGE(BINDING_LISTS, READS_AND_WRITES, vec4, texels);

// The previous pose, and then the present one.
STORAGE(BINDING_JOBS, readonly, mat4, bones);

// The cofactors keep a normal square to its surface under any scale. A bone of no size leaves it as it was.
vec3 turn_normal(mat3 basis, vec3 normal) {
    basis /= max(max(length(basis[0]), length(basis[1])), max(length(basis[2]), 1e-18));
    mat3 cofactors = mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
    vec3 turned = cofactors * (determinant(basis) < 0.0 ? -normal : normal);
    return dot(turned, turned) > 1e-30 ? normalize(turned) : normal;
}

void main() {
    uint corner = THREAD;
    if (corner >= 3u * work.x) return;
    uint rest = 10u * work.x + 4u * corner;
    vec4 position = READ(texels, rest), normal = READ(texels, rest + 1u), weights = READ(texels, rest + 3u);
    uvec4 joints = uvec4(READ(texels, rest + 2u));
    mat4x3 now = mat4x3(0.0), change = mat4x3(0.0);
    for (int i = 0; i < 4; i++) {
        if (weights[i] == 0.0) continue;
        mat4x3 bone = mat4x3(READ(bones, work.y + joints[i]));
        now += bone * weights[i];
        // Subtracting first gives a bone that is still a travel of exactly zero.
        change += (bone - mat4x3(READ(bones, joints[i]))) * weights[i];
    }
    WRITE_VECTORS_FROM(2u * corner);
    WRITE_VECTOR(texels, 2u * corner, vec4(now * vec4(position.xyz, 1.0), position.w));
    WRITE_VECTOR(texels, 2u * corner + 1u, vec4(turn_normal(mat3(now), normal.xyz), normal.w));
    WRITE_SECOND(texels, 7u * work.x + corner, vec4(change * vec4(position.xyz, 1.0), 0.0));
}
