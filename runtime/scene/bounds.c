#include "runtime/scene/bounds.h"

#include <string.h>

/* In seconds. A box that is over twice the size of what is measured shrinks after LOOSE_TIME. Births whose place is
 * vague are watched for VAGUE_TIME, and flights are foreseen for up to LONGEST_FLIGHT. */
static const double LOOSE_TIME = 2, VAGUE_TIME = 1, LONGEST_FLIGHT = 10;

/* The reverse of `rising_key` in shaders/render/measure.comp. */
static float number_of(uint32_t key) {
    uint32_t bits = key >> 31 ? key & 0x7fffffffU : ~key;
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* The outermost particles of a steady effect come and go. Its box holds still meanwhile, or else the order of drawing
 * would flicker. */
static void hold_box(MoteBounds *bounds, const MoteCircumstances *then, vec3 low, vec3 high) {
    bool is_steady = then->is_emitting && bounds->has_particles;
    bool is_loose = false;
    vec3 held_low, held_high;
    glm_vec3_minv(low, bounds->low, held_low);
    glm_vec3_maxv(high, bounds->high, held_high);
    for (int axis = 0; axis < 3; axis++) {
        is_steady &= bounds->anchor[axis] == then->position[axis];
        is_loose |= held_high[axis] - held_low[axis] > 2 * (high[axis] - low[axis]);
    }
    bool holds = is_steady && (!is_loose || then->time - bounds->snug_since < LOOSE_TIME);
    if (!holds || !is_loose) bounds->snug_since = then->time;
    glm_vec3_copy(holds ? held_low : low, bounds->low);
    glm_vec3_copy(holds ? held_high : high, bounds->high);
    memcpy(bounds->anchor, then->position, sizeof bounds->anchor);
}

static void take_box(MoteBounds *bounds, const MoteMeasured *measured) {
    const MoteCircumstances *then = &measured->circumstances;
    vec3 low, high;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float shift = (float)(measured->origin[axis] - then->position[axis]);
        low[axis] = shift - number_of(measured->keys[BOUNDS_LOW + axis]);
        high[axis] = shift + number_of(measured->keys[BOUNDS_HIGH + axis]);
        if (!then->has_sources) continue;
        low[axis] = fminf(low[axis], then->source_low[axis]);
        high[axis] = fmaxf(high[axis], then->source_high[axis]);
    }
    hold_box(bounds, then, low, high);
    bounds->metres = number_of(measured->keys[BOUNDS_METRES]);
    bounds->pixels = number_of(measured->keys[BOUNDS_PIXELS]);
}

/* `seconds` is how much longer the box may go on growing. */
static void take_motion(MoteBounds *bounds, const MoteMeasured *measured, float seconds) {
    const MoteCircumstances *then = &measured->circumstances;
    vec3 fastest;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float backward = fmaxf(number_of(measured->keys[BOUNDS_LEAST_VELOCITY + axis]), 0);
        float forward = fmaxf(number_of(measured->keys[BOUNDS_GREATEST_VELOCITY + axis]), 0);
        fastest[axis] = fmaxf(backward, forward);
        bounds->ahead_low[axis] = (fminf(then->least_pull[axis], 0) / 2 * seconds - backward) * seconds;
        bounds->ahead_high[axis] = (fmaxf(then->greatest_pull[axis], 0) / 2 * seconds + forward) * seconds;
    }
    bounds->speed = glm_vec3_norm(fastest);
    bounds->is_spreading = seconds > 0;
}

void mote_bounds_take(MoteBounds *bounds, const MoteMeasured *measured) {
    const MoteCircumstances *then = &measured->circumstances;
    bool has_particles = measured->keys[BOUNDS_HIGH] != 0;
    if (!bounds->has_particles || then->changes != bounds->measured_changes) bounds->steady_since = then->time;
    double age = then->time - bounds->steady_since;
    if (has_particles) {
        take_box(bounds, measured);
        take_motion(bounds, measured, (float)fmax(fmin(then->life, LONGEST_FLIGHT) - age, 0));
    }
    bounds->is_known = true;
    bounds->is_final = measured->was_asleep && then->changes == bounds->changes;
    bounds->has_particles = has_particles;
    bounds->is_sampled = then->is_sampled;
    bounds->is_emitting = then->is_emitting;
    bounds->is_unsettled = then->is_emitting && (!has_particles || (then->is_vague && age < VAGUE_TIME));
    bounds->measured_changes = then->changes;
}
