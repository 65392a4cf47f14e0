// The uniforms of one prop. Like particles.glsl, this is valid GLSL (std140) and valid C.

#define PROP_PLANE 0u
#define PROP_BOX 1u
#define PROP_SPHERE 2u
#define PROP_MESH 3u
#define PROP_HEIGHTMAP 4u

// What a draw writes beside depth.
#define SHADE_LINEAR 0u
#define SHADE_SRGB 1u
#define SHADE_NOTHING 2u

struct PropUniforms {
    CoordinateFrame frame;
    vec3 size; // multiplies a shape that is one unit wide, or a mesh's own coordinates
    uint shape;
    vec3 color;       // linear
    uint asset_index; // of its mesh or its heights
};
