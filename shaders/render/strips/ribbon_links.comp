// Joins each living knot to the one before it in its strand, and measures the strands. There is a group for each reach,
// and that of a ribbon's first does all of the ribbon.
#define KNOT_ACCESS
#include "render/strips/ribbon_point.glsl"

layout(local_size_x = PAGE_SLOTS) in;
layout(std430, binding = BINDING_JOBS) restrict readonly buffer Reaches { Reach reaches[]; };

shared vec3 positions[PAGE_SLOTS];
shared uint strands[PAGE_SLOTS];

void main() {
    uint first = gl_WorkGroupID.x, end = first + reaches[first].count, own = gl_LocalInvocationID.x;
    uint last = NO_KNOT, strand = NO_KNOT, oldest = 0u;
    vec3 position = vec3(0.0);
    float reached = 0.0;
    for (uint base = first * PAGE_SLOTS; base < end * PAGE_SLOTS; base += PAGE_SLOTS) {
        positions[own] = knots[base + own].position;
        strands[own] = knots[base + own].strand;
        memoryBarrierShared();
        barrier();
        // Every thread walks the whole page, so all carry the same state to the next.
        uint own_older = NO_KNOT, own_oldest = 0u;
        float own_reached = 0.0;
        for (uint slot = 0u; slot < PAGE_SLOTS; slot++) {
            if (strands[slot] == NO_KNOT) continue;
            bool joins = strands[slot] == strand;
            reached = joins ? reached + distance(position, positions[slot]) : 0.0;
            oldest = joins ? oldest : base + slot;
            if (joins && slot == own) {
                own_older = last;
                own_oldest = oldest;
                own_reached = reached;
            }
            last = base + slot;
            strand = strands[slot];
            position = positions[slot];
        }
        if (own_older != NO_KNOT) {
            knots[own_older].newer = base + own;
            knots[base + own].older = own_older;
            knots[base + own].oldest = own_oldest;
            knots[base + own].reached = own_reached;
            atomicMax(knots[own_oldest].span, floatBitsToUint(own_reached));
        }
        barrier();
    }
}
