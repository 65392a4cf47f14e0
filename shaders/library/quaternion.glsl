// Rotations, as quaternions whose w is last.
#ifndef HAS_QUATERNION
#define HAS_QUATERNION
const vec4 NO_ROTATION = vec4(0.0, 0.0, 0.0, 1.0);

// Turns by `b` and then by `a`.
vec4 quaternion_product(vec4 a, vec4 b) {
    return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

vec4 quaternion_conjugate(vec4 q) { return vec4(-q.xyz, q.w); }

// `axis` is a unit vector, and `turns` counts whole turns.
vec4 quaternion_about(vec3 axis, float turns) {
    vec2 half_turn = on_circle(fract(0.5 * turns));
    return vec4(axis * half_turn.y, half_turn.x);
}

// About Z, then X, then Y.
vec4 quaternion_of_angles(vec3 angles) {
    vec3 halves = TAU * fract(angles / (2.0 * TAU)), s = sin(halves), c = cos(halves);
    return vec4(s.x * c.y * c.z + c.x * s.y * s.z, c.x * s.y * c.z - s.x * c.y * s.z, c.x * c.y * s.z - s.x * s.y * c.z,
                c.x * c.y * c.z + s.x * s.y * s.z);
}

// `axes` are unit vectors at right angles, and not mirrored.
vec4 quaternion_of_axes(mat3 axes) {
    vec3 sums = vec3(axes[1].z + axes[2].y, axes[2].x + axes[0].z, axes[0].y + axes[1].x);
    vec3 differences = vec3(axes[1].z - axes[2].y, axes[2].x - axes[0].z, axes[0].y - axes[1].x);
    float trace = axes[0].x + axes[1].y + axes[2].z;
    vec4 squares = vec4(2.0 * vec3(axes[0].x, axes[1].y, axes[2].z) - trace, trace) + 1.0;
    // Each of these is the quaternion times one of its own components. The four squares sum to 4, so one is large.
    vec4 q = vec4(differences, squares.w);
    if (squares.x > 0.9) q = vec4(squares.x, sums.z, sums.y, differences.x);
    if (squares.y > 0.9) q = vec4(sums.z, squares.y, sums.x, differences.y);
    if (squares.z > 0.9) q = vec4(sums.y, sums.x, squares.z, differences.z);
    return normalize(q);
}

mat3 axes_of_quaternion(vec4 q) {
    mat3 crossing = mat3(0.0, q.z, -q.y, -q.z, 0.0, q.x, q.y, -q.x, 0.0);
    return mat3(q.w * q.w - dot(q.xyz, q.xyz)) + 2.0 * (outerProduct(q.xyz, q.xyz) + crossing * q.w);
}

// A basis without its scale and its shear. Its Y keeps its direction, and a mirror shows in its Z alone.
mat3 unscaled_axes(mat3 basis) {
    vec3 y = dot(basis[1], basis[1]) > 1e-30 ? basis[1] : cross(basis[2], basis[0]);
    y = dot(y, y) > 1e-30 ? normalize(y) : vec3(0.0, 1.0, 0.0);
    vec3 z = cross(basis[0], y);
    if (!(dot(z, z) > 1e-30)) z = basis[2] - y * dot(basis[2], y);
    if (!(dot(z, z) > 1e-30)) z = cross(abs(y.x) < 0.9 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0), y);
    z = normalize(z);
    return mat3(cross(y, z), y, dot(z, basis[2]) < 0.0 ? -z : z);
}
#endif
