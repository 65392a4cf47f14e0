// The order of a draw list, for a vertex shader. work.x: the run's command. work.y: where the order starts.
#include "render/list/staged.glsl"

uniform uvec3 work;

STORAGE(BINDING_ORDER, readonly, uint, order);

// Gives the address of what is staged for the run's quad of this number. False if there is none.
bool find_staged(uint number, out uint address) {
    uint at = order[work.x + RUN_START] + number;
    if (at >= order[work.x + RUN_END]) return false;
    address = order[work.y + at];
    return true;
}

// The same for a mesh. The command draws only those that there are.
bool find_staged_mesh(uint number, out uint address) {
    address = order[work.y + order[work.x + RUN_START] + number];
    return true;
}

bool takes_two_passes() { return order[work.x + RUN_PASSES] == 2u; }
