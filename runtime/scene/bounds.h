/* The box around an instance's particles, which the GPU measures. */
#pragma once

#include <cglm/cglm.h>

#include "runtime/base/handles.h"
#include "runtime/gpu/gl/readback.h"
#include "shaders/layout/bounds.glsl"

/* What the CPU knows of an instance, when it asks for its bounds. */
typedef struct MoteCircumstances {
    double position[3];             /* of its node */
    double time;                    /* the instance's */
    bool is_sampled;                /* it has so many particles that only some are measured */
    bool is_emitting;               /* time alone will bring more births */
    bool has_sources;               /* it is known where those will be */
    bool is_vague;                  /* as in MoteBirthplace */
    vec3 source_low, source_high;   /* a box around the middles of their birthplaces, from `position` */
    vec3 least_pull, greatest_pull; /* as in MoteBirthplace, with the world's added */
    float life;                     /* the longest */
    uint32_t changes;
} MoteCircumstances;

/* All zeroes is bounds that are not known. */
typedef struct MoteBounds {
    bool is_asked, is_known, has_particles;
    bool is_final; /* the instance has slept since it was measured */
    bool is_sampled, is_emitting;
    bool is_unsettled;    /* it is too early to tell where its particles will be */
    bool is_spreading;    /* they have not lived their lives since its last change, and may get as far as `ahead` */
    double anchor[3];     /* where the instance's node was */
    vec3 low, high;       /* of the particles' positions, from there, in world axes */
    float metres, pixels; /* how far a particle's picture reaches from its position */
    float speed;          /* at least the greatest */
    uint32_t version;     /* a measurement that was asked for under another is ignored */
    uint32_t changes;     /* how often the instance has been changed in a way that may alter them */
    uint32_t node_tick;   /* when its nodes last moved, as of the last draw, if it can sleep */

    uint32_t measured_changes;          /* `changes`, as of the last measurement */
    double steady_since;                /* the instance's time at its last change, or when it last had no particles */
    double snug_since;                  /* the same, when the box was last not much larger than a measurement */
    vec3 ahead_low, ahead_high;         /* to add to `low` and `high` */
    uint32_t places[MOTE_READBACK_LAG]; /* in the lists that are on their way, if it is in them */
} MoteBounds;

/* An instance whose bounds are on their way. */
typedef struct MoteMeasured {
    MoteHandle instance;
    MoteCircumstances circumstances;
    ivec3 origin; /* that the GPU counts from */
    uint32_t version;
    bool was_asleep;
    uint32_t keys[BOUNDS_KEYS]; /* once they have arrived */
} MoteMeasured;

typedef struct MoteMeasuring {
    MOTE_ARRAY(MoteMeasured) instances;
    MoteReadback readback;
} MoteMeasuring;

/* For a measurement whose keys have arrived. */
void mote_bounds_take(MoteBounds *bounds, const MoteMeasured *measured);
