// The order of a draw list, for a vertex shader. work.x: the run's command. work.y: where the order starts.
#include "render/list/staged.glsl"

uniform uvec3 work;

layout(std430, binding = BINDING_ORDER) restrict readonly buffer Order { uint order[]; };

// Gives the address of what is staged for the run's quad or mesh of this number. False past the last.
bool find_staged(uint number, out uint address) {
    uint at = order[work.x + RUN_START] + number;
    if (at >= order[work.x + RUN_END]) return false;
    address = order[work.y + at];
    return true;
}
