// The order of a draw list, for a vertex shader. work.x: the run's first place in it. work.y: its places, above a bit
// that says whether it takes two passes.
#include "render/list/staged.glsl"

uniform uvec3 work;

STORAGE(BINDING_ORDER, readonly, uvec4, order);

// Gives the address of what is staged for the run's quad or mesh of this number. False if there is none.
bool find_staged(uint number, out uint address) {
    address = number < work.y >> 1 ? READ(order, work.x + number).x : NOT_DRAWN;
    return address != NOT_DRAWN;
}

#define find_staged_mesh find_staged

bool takes_two_passes() { return (work.y & 1u) != 0u; }
