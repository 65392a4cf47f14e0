#include "runtime/scene/effect_order.h"

void mote_effect_move_last_after(MoteWorld *world, const MoteEffect *other) {
    MoteEffect **effects = world->effects.items;
    uint32_t place = world->effects.count - 1;
    MoteEffect *last = effects[place];
    if (last == other) return;
    for (; place > 0 && effects[place - 1] != other; place--) effects[place] = effects[place - 1];
    effects[place] = last;
}
