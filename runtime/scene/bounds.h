/* The box around an instance's particles, which the GPU measures. */
#pragma once

#include "runtime/base/handles.h"
#include "runtime/gpu/gl/readback.h"

/* All zeroes is bounds that are not known. */
typedef struct MoteBounds {
    bool is_asked, is_known, has_particles;
    bool is_final;        /* the instance has slept since it was measured */
    double anchor[3];     /* where the instance's node was */
    vec3 low, high;       /* of the particles' positions, from there, in world axes */
    float metres, pixels; /* how far a particle's picture reaches from its position */
    float speed;          /* the greatest */
    uint32_t version;     /* a measurement that was asked for under another is ignored */
    uint32_t changes;     /* how often the instance has been changed in a way that may alter them */
    uint32_t node_tick;   /* when its node last moved, as of the last draw that it slept through */
} MoteBounds;

/* An instance whose bounds are on their way. */
typedef struct MoteMeasured {
    MoteHandle instance;
    double position[3];
    ivec3 origin; /* that the GPU counts from */
    uint32_t version, changes;
    bool was_asleep;
} MoteMeasured;

typedef struct MoteMeasuring {
    MOTE_ARRAY(MoteMeasured) instances;
    MoteReadback readback;
} MoteMeasuring;
