#include "runtime/scene/view/culling.h"

/* How far a particle may have flown since it was measured, in seconds. */
static const float STALE_SECONDS = 0.25F;

/* Sprites too small to draw are enlarged to this. */
static const float LEAST_PIXELS = 2;

MoteFrustum mote_frustum_of(const MoteView *view, int width, int height) {
    /* What lies before a light's near plane still casts, so its view has only sides. */
    MoteFrustum frustum = {.count = view->is_shadow ? 4 : 6, .least_z = view->least_z};
    memcpy(frustum.to_clip, view->to_clip, sizeof frustum.to_clip);
    for (int i = 0; i < 3; i++) {
        frustum.eye[i] = mote_view_eye(view, i);
        frustum.forward[i] = view->forward[i];
    }
    for (int i = 0; i < 4; i++) {
        const float *column = view->to_clip[i];
        frustum.depth_row[i] = column[3];
        for (int side = 0; side < 4; side++)
            frustum.planes[side][i] = column[3] + (side % 2 ? -1.0F : 1.0F) * column[side / 2];
        frustum.planes[4][i] = column[2] - view->least_z * column[3];
        frustum.planes[5][i] = column[3] - column[2];
    }
    for (int side = 0; side < 4; side++) frustum.per_pixel[side] = 2.0F / (float)MOTE_MAX(side < 2 ? width : height, 1);
    for (int side = 0; side < frustum.count; side++) {
        float scale = 1 / fmaxf(glm_vec3_norm(frustum.planes[side]), 1e-30F);
        glm_vec4_scale(frustum.planes[side], scale, frustum.planes[side]);
        frustum.per_pixel[side] *= scale;
    }
    return frustum;
}

/* Relative to the eye. */
typedef struct Box {
    vec3 center, half;
} Box;

static float reach_along(const Box *box, const float *direction) {
    return fabsf(direction[0]) * box->half[0] + fabsf(direction[1]) * box->half[1] + fabsf(direction[2]) * box->half[2];
}

static float along(const float *direction, const float *point) {
    return direction[0] * point[0] + direction[1] * point[1] + direction[2] * point[2];
}

/* Most boxes in view have their centre in view. */
static bool has_point(const MoteFrustum *frustum, const float *point) {
    vec4 clip;
    const vec4 *columns = frustum->to_clip;
    for (int i = 0; i < 4; i++)
        clip[i] = columns[0][i] * point[0] + columns[1][i] * point[1] + columns[2][i] * point[2] + columns[3][i];
    return fabsf(clip[0]) <= clip[3] && fabsf(clip[1]) <= clip[3] && clip[2] >= frustum->least_z * clip[3] &&
           clip[2] <= clip[3];
}

static bool touches(const MoteFrustum *frustum, const Box *box, float metres, float pixels) {
    if (has_point(frustum, box->center)) return true;
    float w = along(frustum->depth_row, box->center) + frustum->depth_row[3] + reach_along(box, frustum->depth_row);
    float margin = MOTE_MAX(w, 0) * (pixels + LEAST_PIXELS);
    for (int side = 0; side < frustum->count; side++) {
        const float *plane = frustum->planes[side];
        if (along(plane, box->center) + plane[3] + reach_along(box, plane) + metres +
                margin * frustum->per_pixel[side] <
            0)
            return false;
    }
    return true;
}

/* Since they were measured, some particles may have moved with their node, or have been born where it now is. */
static Box measured_box(const MoteInstance *instance, const double *eye) {
    const MoteBounds *bounds = &instance->bounds;
    const MoteDefinition *definition = &instance->effect->definition;
    bool follows = bounds->is_emitting || definition->has_local || definition->has_stateless;
    Box box;
    for (int i = 0; i < 3; i++) {
        float moved = follows ? (float)(instance->node.pose.position[i] - bounds->anchor[i]) : 0;
        box.center[i] = (float)(bounds->anchor[i] - eye[i]) + (bounds->low[i] + bounds->high[i] + moved) / 2;
        box.half[i] = (bounds->high[i] - bounds->low[i] + fabsf(moved)) / 2;
    }
    return box;
}

static Box box_at(const MoteBirthplace *birthplace, const MotePose *pose, const double *eye, double seconds) {
    Box box = {0};
    for (int i = 0; i < 3; i++) box.center[i] = (float)(pose->position[i] - eye[i]);
    for (int axis = 0; axis < 3; axis++) {
        float middle = (birthplace->low[axis] + birthplace->high[axis]) / 2;
        float half = birthplace->high[axis] - middle + birthplace->speed * (float)seconds;
        for (int i = 0; i < 3; i++) {
            box.center[i] += pose->basis[axis][i] * middle;
            box.half[i] += fabsf(pose->basis[axis][i]) * half;
        }
    }
    return box;
}

static Box box_around(Box a, Box b) {
    Box box;
    for (int i = 0; i < 3; i++) {
        float low = fminf(a.center[i] - a.half[i], b.center[i] - b.half[i]);
        box.half[i] = (fmaxf(a.center[i] + a.half[i], b.center[i] + b.half[i]) - low) / 2;
        box.center[i] = low + box.half[i];
    }
    return box;
}

/* Where its particles are born, and how far they may have flown in `seconds`. */
static Box birth_box(MoteInstance *instance, const double *eye, double seconds) {
    Box all = box_at(&instance->effect->definition.birthplace, &instance->node.pose, eye, seconds);
    for (uint32_t i = 0; instance->has_emitter_nodes && i < mote_emitter_batch_count(instance->effect); i++) {
        const MotePose *pose = mote_node_pose(mote_emitter_node(instance, mote_emitter_of(instance, i)));
        Box box = box_at(&instance->effect->batches[i].definition->birthplace, pose, eye, seconds);
        all = i == 0 ? box : box_around(all, box);
    }
    return all;
}

/* No particle of an instance is older than its emitters' clocks. This stands in for a life that is long or endless. */
static double oldest_age(const MoteInstance *instance) {
    static const double longest = 4;
    double age = 0;
    for (const MoteEmitterBatch *batch = instance->effect->batches; batch->definition; batch++)
        age = fmax(age, batch->emitters.items[instance->row].clock);
    return fmin(age, longest);
}

MoteSighting mote_instance_sight(MoteInstance *instance, const MoteFrustum *frustum) {
    const MoteBounds *bounds = &instance->bounds;
    const MotePose *pose = mote_node_pose(&instance->node);
    bool is_measured = bounds->is_known && bounds->has_particles;
    Box box = is_measured ? measured_box(instance, frustum->eye)
                          : birth_box(instance, frustum->eye, bounds->is_known ? 0 : oldest_age(instance));
    MoteSighting sighting = {.is_seen = !bounds->is_known || bounds->is_sampled};
    if (is_measured && !sighting.is_seen) {
        float flight =
            instance->asleep && bounds->is_final ? 0 : bounds->speed * STALE_SECONDS * (float)instance->time_scale;
        sighting.is_seen = touches(frustum, &box, bounds->metres + flight, bounds->pixels);
    }
    if (!sighting.is_seen) {
        Box births = birth_box(instance, frustum->eye, 0);
        sighting.is_seen = touches(frustum, &births, bounds->metres, bounds->pixels);
    }

    float middle = along(frustum->forward, box.center);
    float reach = reach_along(&box, frustum->forward);
    if (!bounds->is_known && instance->effect->definition.birthplace.is_vague) reach = ENDLESS;
    double depth = 0;
    for (int i = 0; i < 3; i++) depth += (pose->position[i] - frustum->eye[i]) * frustum->forward[i];
    /* Particles that lie in their node's plane, as in 2D, tie whatever has been rounded. */
    float rounding = 1e-5F * (fabsf(middle) + reach);
    sighting.near = middle - reach - rounding;
    sighting.far = middle + reach + rounding;
    sighting.depth = MOTE_MIN(MOTE_MAX((float)depth, sighting.near), sighting.far);
    return sighting;
}

void mote_instance_measure_distance(const MoteWorld *world, MoteInstance *instance, const MoteFrustum *frustum) {
    const double *position = mote_node_pose(&instance->node)->position;
    double square = 0;
    for (int i = 0; i < 3; i++) square += (position[i] - frustum->eye[i]) * (position[i] - frustum->eye[i]);
    instance->out_of_sight = sqrt(square) >= mote_value(instance->effect->definition.max_distance, instance->params);
    /* With several cameras, it must be far from all that have drawn since the last update. */
    bool was_near = instance->measured == world->updates + 1 && !instance->distance_culled;
    instance->distance_culled = instance->out_of_sight && !was_near;
    instance->measured = world->updates + 1;
}

void mote_instance_notice_changes(MoteInstance *instance) {
    uint32_t tick = MOTE_MAX(instance->node.moving_tick, instance->node.jumped_tick);
    for (uint32_t i = 0; instance->has_emitter_nodes && i < mote_emitter_batch_count(instance->effect); i++) {
        const MoteNode *node = mote_emitter_node(instance, mote_emitter_of(instance, i));
        tick = MOTE_MAX(tick, MOTE_MAX(node->moving_tick, node->jumped_tick));
    }
    if (tick != instance->bounds.node_tick || instance->effect->definition.binding_count)
        mote_instance_doubt_bounds(instance);
    instance->bounds.node_tick = tick;
}

/* Asleep, particles that are on their way into view would never get there. */
static bool may_come_into_view(const MoteInstance *instance, const MoteFrustum *frustum) {
    const MoteBounds *bounds = &instance->bounds;
    if (bounds->is_unsettled || !bounds->has_particles || !bounds->is_spreading) return bounds->is_unsettled;
    Box box = measured_box(instance, frustum->eye);
    for (int i = 0; i < 3; i++) {
        box.center[i] += (bounds->ahead_high[i] + bounds->ahead_low[i]) / 2;
        box.half[i] += (bounds->ahead_high[i] - bounds->ahead_low[i]) / 2;
    }
    return touches(frustum, &box, bounds->metres, bounds->pixels);
}

void mote_instance_note_sighting(const MoteWorld *world, MoteInstance *instance, const MoteFrustum *frustum,
                                 bool is_seen) {
    if (is_seen || instance->hidden || (!instance->out_of_sight && may_come_into_view(instance, frustum)))
        instance->seen = world->updates + 1;
    instance->asleep = instance->effect->definition.sleeps && instance->seen != world->updates + 1;
}
