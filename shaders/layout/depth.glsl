// The camera of a depth copy. Like particles.glsl, this is valid GLSL (std140) and valid C. Nearness is how far a depth
// is from the far plane's. Over a flat surface it is linear in the pixel's x and y.
struct DepthView {
    mat4 to_screen; // from world axes, with the eye at the origin, to (x, y, nearness, 1) times w
    ivec3 eye_origin;
    float noise; // how far rounding can move the difference of two depths
    vec3 eye_fraction;
    uint perspective;
    vec2 size; // in pixels; zero while nothing is kept
    float far_depth;
    float unused;
};
