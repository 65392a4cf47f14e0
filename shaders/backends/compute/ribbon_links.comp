// Joins each living control point to the one before it in its strip, and measures the strips. There is a work group for
// each span, and the group of a ribbon's first span does the whole ribbon.
#define CONTROL_POINT_ACCESS READS_AND_WRITES
#define BINDING_CONTROL_POINTS BINDING_COUNTS
#include "render/strips/ribbon_point.glsl"

layout(local_size_x = PAGE_SLOTS) in;
layout(std430, binding = BINDING_SPANS) restrict readonly buffer Spans { RibbonSpan spans[]; };

shared vec3 positions[PAGE_SLOTS];
shared uint ribbon_strips[PAGE_SLOTS];

void main() {
    uint first = gl_WorkGroupID.x, end = first + spans[first].count, own = gl_LocalInvocationID.x;
    uint last = NO_CONTROL_POINT, ribbon_strip = NO_CONTROL_POINT, oldest = 0u;
    vec3 position = vec3(0.0);
    float reached = 0.0;
    for (uint base = first * PAGE_SLOTS; base < end * PAGE_SLOTS; base += PAGE_SLOTS) {
        positions[own] = control_points[base + own].position;
        ribbon_strips[own] = control_points[base + own].ribbon_strip;
        memoryBarrierShared();
        barrier();
        // Every thread walks the whole page, so all carry the same state to the next.
        uint own_older = NO_CONTROL_POINT, own_oldest = 0u;
        float own_reached = 0.0;
        for (uint slot = 0u; slot < PAGE_SLOTS; slot++) {
            if (ribbon_strips[slot] == NO_CONTROL_POINT) continue;
            bool joins = ribbon_strips[slot] == ribbon_strip;
            reached = joins ? reached + distance(position, positions[slot]) : 0.0;
            oldest = joins ? oldest : base + slot;
            if (joins && slot == own) {
                own_older = last;
                own_oldest = oldest;
                own_reached = reached;
            }
            last = base + slot;
            ribbon_strip = ribbon_strips[slot];
            position = positions[slot];
        }
        if (own_older != NO_CONTROL_POINT) {
            control_points[own_older].newer = base + own;
            control_points[base + own].older = own_older;
            control_points[base + own].oldest = own_oldest;
            control_points[base + own].reached = own_reached;
            atomicMax(control_points[own_oldest].strip_length, floatBitsToUint(own_reached));
        }
        barrier();
    }
}
