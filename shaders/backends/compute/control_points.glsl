// ribbon_links.comp writes the links into the control points themselves.
#ifdef PLACES_CONTROL_POINTS
void forget_control_point(uint number) {
    control_points[number].ribbon_strip = NO_CONTROL_POINT;
    control_points[number].older = NO_CONTROL_POINT;
}
#else
#define linked_point(number) control_points[number]
#endif
