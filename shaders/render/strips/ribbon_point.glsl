// A draw lays ribbons out as knots, PAGE_SLOTS for each reach. ribbon_points.comp places them, ribbon_links.comp joins
// the living of each strand, and ribbons.vert draws a segment from each to the one before it.
const uint NO_KNOT = ~0u;

// MoteReach in runtime/gpu/render/ribbons.h.
struct Reach {
    uint page;
    uint count;
    uint is_head;
    uint strand;
    float mileage;
};

// It takes KNOT_BYTES.
struct Knot {
    vec3 position; // from the eye, in world axes
    uint strand;   // NO_KNOT if it is dead
    vec3 axis;     // as in Joint
    float mileage;
    vec4 color;
    vec3 frames;
    float size;
    float intensity, min_pixels, depth_fade, near_fade;
    float fade;
    float life_left;
    uint row, id;
    uint older, newer;
    uint oldest;   // of its strand
    float reached; // the distance from that one
    uint span;     // in that one, the bits of the greatest such distance
};

layout(std430, binding = BINDING_LISTS) restrict KNOT_ACCESS buffer Knots { Knot knots[]; };
