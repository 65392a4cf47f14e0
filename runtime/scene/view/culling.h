/* Where an instance is in a view: how far ahead, and whether it is thought to show.
 *
 * Bounds are a few updates old, so they decide only the order of drawing, and which instances sleep. What is drawn of
 * an instance that is awake is decided on the GPU, particle by particle. */
#pragma once

#include "runtime/scene/effect.h"
#include "runtime/scene/view/camera.h"

/* A view's planes, relative to its eye. */
typedef struct MoteFrustum {
    mat4 to_clip;
    float least_z;
    double eye[3];
    vec3 forward;
    vec4 planes[6];
    vec4 depth_row;     /* the one that gives a clip w */
    float per_pixel[6]; /* what a margin of a pixel adds to each plane, in that row */
    int count;
} MoteFrustum;

MoteFrustum mote_frustum_of(const MoteView *view, int width, int height);

typedef struct MoteSighting {
    float near, far; /* how far ahead of the eye its particles are */
    float depth;     /* that of its node, brought within those */
    bool is_seen;
} MoteSighting;

MoteSighting mote_instance_sight(MoteInstance *instance, const MoteFrustum *frustum);

/* For a draw: marks the instance if it is beyond its effect's `max_distance`. It then is not drawn, and gives no
 * births. */
void mote_instance_measure_distance(const MoteWorld *world, MoteInstance *instance, const MoteFrustum *frustum);

/* For an instance that can sleep: has it measured again if it may have turned or grown, or if it reads other nodes. */
void mote_instance_notice_changes(MoteInstance *instance);

/* Notes what one view has made of an instance. It sleeps if its effect says so, and no view since the last update has
 * seen it, or is about to. */
void mote_instance_note_sighting(const MoteWorld *world, MoteInstance *instance, const MoteFrustum *frustum,
                                 bool is_seen);
