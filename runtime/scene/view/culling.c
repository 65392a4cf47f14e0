#include "runtime/scene/view/culling.h"

bool mote_effect_measure(const MoteWorld *world, const MoteEffect *effect, const MoteCamera *camera) {
    if (isinf(effect->definition.max_distance.base)) return true;
    bool any = false;
    for (MoteInstance *instance = effect->oldest; instance; instance = instance->newer) {
        const double *position = mote_node_pose(&instance->node)->position;
        double square = 0;
        for (int i = 0; i < 3; i++) square += (position[i] - camera->position[i]) * (position[i] - camera->position[i]);
        instance->out_of_sight = sqrt(square) >= mote_value(effect->definition.max_distance, instance->params);
        /* With several cameras, it must be far from all that have drawn since the last update. */
        bool was_near = instance->measured == world->updates + 1 && !instance->distance_culled;
        instance->distance_culled = instance->out_of_sight && !was_near;
        instance->measured = world->updates + 1;
        any |= !instance->out_of_sight;
    }
    return any;
}
