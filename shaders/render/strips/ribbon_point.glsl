// A draw lays ribbons out as control points, PAGE_SLOTS for each span. ribbon_points.comp places them,
// ribbon_links.comp joins the living ones in each strip, and ribbons.vert draws a segment from each to the one before
// it.
const uint NO_CONTROL_POINT = ~0u;

// MoteRibbonSpan in runtime/gpu/render/ribbons.h.
struct RibbonSpan {
    uint page;
    uint count;
    uint is_head;
    uint ribbon_strip;
    float arc_length;
};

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
    float fade;
    float life_left;
    uint row, id;
    uint older, newer;
    uint oldest;       // of its ribbon strip
    float reached;     // the distance from that one
    uint strip_length; // in that one, the bits of the greatest such distance
};

layout(std430, binding = BINDING_LISTS) restrict CONTROL_POINT_ACCESS buffer ControlPoints {
    ControlPoint control_points[];
};
