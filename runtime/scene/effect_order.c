#include "runtime/scene/effect_order.h"

void mote_effect_move_last_after(MoteWorld *world, const MoteEffect *other) {
    MoteEffect **effects = world->effects.items;
    uint32_t place = world->effects.count - 1;
    MoteEffect *last = effects[place];
    if (last == other) return;
    for (; place > 0 && effects[place - 1] != other; place--) effects[place] = effects[place - 1];
    effects[place] = last;
}

void mote_effect_move_after(MoteWorld *world, MoteEffect *effect, const MoteEffect *other) {
    if (effect == other) return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->effects.count; i++) {
        if (world->effects.items[i] != effect) world->effects.items[kept++] = world->effects.items[i];
    }
    world->effects.items[kept] = effect;
    mote_effect_move_last_after(world, other);
}
