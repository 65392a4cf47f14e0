// A world's own forces and colliders. Like particles.glsl, this is valid GLSL (std140) and valid C.
#define MOST_SURROUNDINGS 32u // of each sort

struct Surrounding {
    CoordinateFrame before; // at the start of the step
    CoordinateFrame now;
    vec4 values[RECORD_VECTORS]; // as runtime/effect/table/modules.lua packs them
};

// It fits the 16 KiB that GL promises a uniform block.
struct WorldPhysics {
    uint force_count;
    uint collider_count;
    uint seconds; // the world's clock at the end of the step
    float fraction;
    Surrounding forces[MOST_SURROUNDINGS];
    Surrounding colliders[MOST_SURROUNDINGS];
};
