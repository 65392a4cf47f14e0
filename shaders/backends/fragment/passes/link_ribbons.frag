// Links the living control points of each ribbon strip. Each point has two texels. The first has its older and its
// newer neighbour. The second has the oldest and the newest point that have been reached from it, and the distance from
// that oldest. The first pass reaches the neighbours, and each later one follows the links that the last has left.
// work.xy: the spans, and whether this is a later pass.
#include "backends/fragment/passes/in_span.glsl"

uniform uvec3 work;

STORAGE(BINDING_COUNTS, readonly, ControlPoint, control_points);
STORAGE(BINDING_SPANS, readonly, RibbonSpan, spans);
STORAGE(BINDING_PAIRS, readonly, uvec4, links);

bool starts_ribbon(uint number) {
    return number % PAGE_SLOTS == 0u && (number / PAGE_SLOTS == work.x || READ(spans, number / PAGE_SLOTS).count != 0u);
}

// The next living point in one direction, if it is in the same strip.
uint neighbour_of(uint number, uint ribbon_strip, bool is_older) {
    while (ribbon_strip != NO_CONTROL_POINT && !starts_ribbon(is_older ? number : number + 1u)) {
        number = is_older ? number - 1u : number + 1u;
        uint other = READ(control_points, number).ribbon_strip;
        if (other != NO_CONTROL_POINT) return other == ribbon_strip ? number : NO_CONTROL_POINT;
    }
    return NO_CONTROL_POINT;
}

uvec4 first_links(uint number, bool is_second) {
    ControlPoint point = READ(control_points, number);
    uint older = neighbour_of(number, point.ribbon_strip, true),
         newer = neighbour_of(number, point.ribbon_strip, false);
    float reached = older == NO_CONTROL_POINT ? 0.0 : distance(point.position, READ(control_points, older).position);
    uvec2 ends = uvec2(min(older, number), newer == NO_CONTROL_POINT ? number : newer);
    return is_second ? uvec4(ends, floatBitsToUint(reached), 0u) : uvec4(older, newer, 0u, 0u);
}

uvec4 farther_ends(uvec4 ends) {
    float reached = uintBitsToFloat(ends.z);
    for (uint i = 1u; i < LINKS_IN_A_PASS; i++) {
        uvec4 back = READ(links, 2u * ends.x + 1u);
        ends.xy = uvec2(back.x, READ(links, 2u * ends.y + 1u).y);
        reached += uintBitsToFloat(back.z);
    }
    return uvec4(ends.xy, floatBitsToUint(reached), 0u);
}

void main() {
    uint texel = offset_in_span();
    if (work.y == 0u) {
        result = first_links(texel / 2u, texel % 2u != 0u);
    } else {
        result = texel % 2u != 0u ? farther_ends(READ(links, texel)) : READ(links, texel);
    }
}
