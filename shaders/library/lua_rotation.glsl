// `env.rotations`, as mote_pose_rotation has it.
#ifndef HAS_LUA_ROTATION
#define HAS_LUA_ROTATION
#include "library/quaternion.glsl"

vec4 rotation_of(CoordinateFrame frame) {
    mat3 basis = basis_of(frame.axes);
    if (determinant(basis) < 0.0) basis[0] = -basis[0];
    mat3 axes = unscaled_axes(basis);
    vec4 rotation = quaternion_of_axes(mat3(axes[0], axes[1], cross(axes[0], axes[1])));
    return rotation.w < 0.0 ? -rotation : rotation;
}
#endif
