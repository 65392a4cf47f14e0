#include "runtime/scene/pose.h"

#include "runtime/base/array.h"

/* Keeps whole metres, and the difference between any two, within an int. */
static const double FARTHEST = 1e9;

const MoteCoordinateFrame mote_identity_frame = {.axes = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}, .upright = true};

MoteTransform mote_transform_mix(MoteTransform from, MoteTransform to, double along) {
    MoteTransform mixed;
    for (int i = 0; i < 3; i++) mixed.position[i] = from.position[i] + (to.position[i] - from.position[i]) * along;
    glm_vec3_lerp(from.scale, to.scale, (float)along, mixed.scale);
    /* cglm's slerp holds still below a few ten-thousandths of a radian, where a straight mix is as exact. */
    if (glm_quat_dot(from.rotation, to.rotation) < 0) glm_vec4_negate(to.rotation);
    if (mote_transform_turn(from, to) < 0.02F) {
        glm_quat_lerp(from.rotation, to.rotation, (float)along, mixed.rotation);
    } else {
        glm_quat_slerp(from.rotation, to.rotation, (float)along, mixed.rotation);
    }
    return mixed;
}

float mote_transform_turn(MoteTransform from, MoteTransform to) {
    if (glm_vec4_eqv(from.rotation, to.rotation)) return 0;
    return 2 * acosf(fminf(1, fabsf(glm_quat_dot(from.rotation, to.rotation))));
}

MotePose mote_pose_mix(const MotePose *from, const MotePose *to, double along) {
    MotePose pose;
    for (int axis = 0; axis < 3; axis++) {
        pose.position[axis] = from->position[axis] + (to->position[axis] - from->position[axis]) * along;
        for (int i = 0; i < 3; i++)
            pose.basis[axis][i] = glm_lerp(from->basis[axis][i], to->basis[axis][i], (float)along);
    }
    return pose;
}

void mote_pose_turn(const MotePose *pose, const double vector[3], double turned[3]) {
    for (int i = 0; i < 3; i++) {
        turned[i] = pose->basis[0][i] * vector[0] + pose->basis[1][i] * vector[1] + pose->basis[2][i] * vector[2];
    }
}

void mote_pose_unturn(MotePose pose, const double vector[3], double unturned[3]) {
    MotePose inverse = {0};
    if (glm_vec3_norm2(pose.basis[2]) == 0) glm_vec3_cross(pose.basis[0], pose.basis[1], pose.basis[2]);
    if (fabsf(glm_mat3_det(pose.basis)) > 1e-30F) glm_mat3_inv(pose.basis, inverse.basis);
    mote_pose_turn(&inverse, vector, unturned);
}

MotePose mote_pose_compose(const MotePose *parent, MoteTransform local) {
    MotePose pose = {.position = {local.position[0], local.position[1], local.position[2]}};
    glm_quat_normalize(local.rotation);
    glm_quat_mat3(local.rotation, pose.basis);
    for (int axis = 0; axis < 3; axis++) glm_vec3_scale(pose.basis[axis], local.scale[axis], pose.basis[axis]);
    if (!parent) return pose;

    MotePose above = *parent;
    glm_mat3_mul(above.basis, pose.basis, pose.basis);
    mote_pose_turn(parent, local.position, pose.position);
    for (int i = 0; i < 3; i++) pose.position[i] += parent->position[i];
    return pose;
}

MoteTransform mote_pose_flatten(MotePose pose) {
    MoteTransform flat = MOTE_IDENTITY_TRANSFORM;
    float determinant = glm_mat3_det(pose.basis);
    for (int axis = 0; axis < 3; axis++) {
        flat.position[axis] = pose.position[axis];
        flat.scale[axis] = glm_vec3_norm(pose.basis[axis]) * (axis == 0 && determinant < 0 ? -1.0F : 1.0F);
        if (determinant != 0) glm_vec3_divs(pose.basis[axis], flat.scale[axis], pose.basis[axis]);
    }
    if (determinant != 0) glm_mat3_quat(pose.basis, flat.rotation);
    return flat;
}

/* False, with nothing changed, if it is too short to have a direction. */
static bool make_unit(vec3 axis) {
    float square = glm_vec3_norm2(axis);
    if (square > 1e-30F) glm_vec3_divs(axis, sqrtf(square), axis);
    return square > 1e-30F;
}

void mote_pose_rotation(MotePose pose, versor rotation) {
    mat3 axes;
    float *x = axes[0], *y = axes[1], *z = axes[2];
    if (glm_mat3_det(pose.basis) < 0) glm_vec3_negate(pose.basis[0]);
    glm_vec3_copy(pose.basis[1], y);
    if (!make_unit(y)) glm_vec3_cross(pose.basis[2], pose.basis[0], y);
    if (!make_unit(y)) glm_vec3_copy(GLM_YUP, y);
    glm_vec3_cross(pose.basis[0], y, z);
    if (!make_unit(z)) {
        glm_vec3_copy(pose.basis[2], z);
        glm_vec3_muladds(y, -glm_vec3_dot(pose.basis[2], y), z);
    }
    if (!make_unit(z)) glm_vec3_cross(fabsf(y[0]) < 0.9F ? GLM_XUP : GLM_ZUP, y, z);
    glm_vec3_normalize(z);
    glm_vec3_cross(y, z, x);
    glm_mat3_quat(axes, rotation);
    glm_quat_normalize(rotation);
    if (rotation[3] < 0) glm_vec4_negate(rotation);
}

float mote_pose_scale(const MotePose *pose, int axes) {
    float longest = 0;
    for (int axis = 0; axis < axes; axis++) {
        const float *v = pose->basis[axis];
        longest = MOTE_MAX(longest, v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    }
    /* A turn alone must not change a size by its rounding. */
    return fabsf(longest - 1) < 1e-5F ? 1 : sqrtf(longest);
}

void mote_split_position(const double position[3], ivec3 origin, vec3 fraction) {
    for (int i = 0; i < 3; i++) {
        origin[i] = fabs(position[i]) <= FARTHEST ? (int)(position[i] + (position[i] < 0 ? -0.5 : 0.5)) : 0;
        fraction[i] = (float)(position[i] - origin[i]);
    }
}

MoteCoordinateFrame mote_pose_frame(const MotePose *pose) {
    MoteCoordinateFrame frame = {.upright = true};
    vec3 fraction;
    mote_split_position(pose->position, frame.origin, fraction);
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++) frame.axes[axis][i] = pose->basis[axis][i];
        for (int i = 0; i < 3; i++) frame.upright &= pose->basis[axis][i] == (i == axis ? 1.0F : 0.0F);
        frame.axes[axis][3] = fraction[axis];
    }
    return frame;
}
