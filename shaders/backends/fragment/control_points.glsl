// The links of control points are apart from them, as passes/link_ribbons.frag leaves them.
#ifdef PLACES_CONTROL_POINTS
void forget_control_point(uint number) {
    open_second(number);
    put(SECOND_AT, NO_CONTROL_POINT); // its first vec4 ends with its ribbon strip
}
#else
STORAGE(BINDING_PAIRS, readonly, uvec4, links);

ControlPoint linked_point(uint number) {
    ControlPoint point = READ(control_points, number);
    uvec4 neighbours = READ(links, 2u * number), ends = READ(links, 2u * number + 1u);
    point.older = neighbours.x;
    point.newer = neighbours.y;
    point.oldest = ends.x;
    point.reached = uintBitsToFloat(ends.z);
    point.strip_length = READ(links, 2u * ends.y + 1u).z;
    return point;
}
#endif
