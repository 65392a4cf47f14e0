/* Places and orientations. Translations are doubles, so that far from the origin is as exact as near it. */
#pragma once

#include "runtime/gpu/gl/layout.h"

typedef struct MoteTransform {
    double position[3];
    versor rotation;
    vec3 scale;
} MoteTransform;

/* A transform in world space, where parents' uneven scales may have sheared it. */
typedef struct MotePose {
    double position[3];
    mat3 basis;
} MotePose;

#define MOTE_IDENTITY_TRANSFORM ((MoteTransform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}})
#define MOTE_IDENTITY_POSE ((MotePose){.basis = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

extern const MoteCoordinateFrame mote_identity_frame;

MoteTransform mote_transform_mix(MoteTransform from, MoteTransform to, double along);

/* The angle between two transforms' rotations. */
float mote_transform_turn(MoteTransform from, MoteTransform to);

/* `parent` may be null. */
MotePose mote_pose_compose(const MotePose *parent, MoteTransform local);

/* The nearest transform that has no shear. */
MoteTransform mote_pose_flatten(MotePose pose);

/* Its rotation alone, with a w of 0 or more. Y keeps its direction under a shear, and a mirror counts as a scale of -1
 * along X. shaders/library/lua_rotation.glsl gives the same. */
void mote_pose_rotation(MotePose pose, versor rotation);

/* The longest of the first `axes`: what a sprite's size is multiplied by. */
float mote_pose_scale(const MotePose *pose, int axes);

void mote_pose_turn(const MotePose *pose, const double vector[3], double turned[3]);

/* The reverse of `mote_pose_turn`. A Z of no length, as 2D scales have, does no harm. Otherwise a pose that is
 * flattened gives zero. */
void mote_pose_unturn(MotePose pose, const double vector[3], double unturned[3]);

/* Splits a position into whole metres and the rest. */
void mote_split_position(const double position[3], ivec3 origin, vec3 fraction);

MoteCoordinateFrame mote_pose_frame(const MotePose *pose);

/* A straight blend, for poses that are turned little from each other. */
MotePose mote_pose_mix(const MotePose *from, const MotePose *to, double along);
