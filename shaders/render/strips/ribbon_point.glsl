// A draw lays ribbons out as control points, PAGE_SLOTS for each span. ribbon_points.comp places them,
// ribbon_links.comp joins the living ones in each strip, and stage_ribbons.comp stages a segment from each to the one
// before it.
#include "layout/draw_list.glsl"

const uint NO_CONTROL_POINT = ~0u;

// It takes CONTROL_POINT_BYTES.
struct ControlPoint {
    vec3 position;     // from the eye, in world axes
    uint ribbon_strip; // NO_CONTROL_POINT if it is dead
    vec3 axis;         // as in Joint
    float arc_length;
    vec4 color;
    vec3 frames;
    float size;
    float intensity, min_pixels, depth_fade, near_fade;
    float fade, light_wrap;
    float life_left;
    uint row, id;
    uint older, newer;
    uint oldest;       // of its ribbon strip
    float reached;     // the distance from that one
    uint strip_length; // in that one, the bits of the greatest such distance
};

layout(std430, binding = BINDING_CONTROL_POINTS) restrict CONTROL_POINT_ACCESS buffer ControlPoints {
    ControlPoint control_points[];
};
