// The lights of one draw. Like particles.glsl, this is valid GLSL (std140) and valid C.
// Places are relative to the eye, in world axes. Colours are linear, and multiplied by their intensity.
#ifndef LIGHTING_LAYOUT
#define LIGHTING_LAYOUT

#define UNIFORM_LIGHTING 16
#define UNIFORM_CASTING 17

#define UNIT_SHADOW_DEPTH 8
#define UNIT_SHADOW_OPACITY_MAP 9

#define MOST_LIGHTS 16u
#define MOST_SHADOWS 4u
#define MOST_POINT_LIGHTS 32u

// A directional, point or spot light.
struct PunctualLight {
    vec3 position;
    float inverse_range; // 0 for a directional light
    vec3 direction;
    int shadow; // its map, or -1
    vec3 color;
    float unused;
    vec2 cone; // a scale and an offset, which take the cosine from its axis to 0 at its edge and 1 in its core
    vec2 unused_zw;
};

struct ShadowMap {
    mat4 to_clip; // from world axes, with its own eye at the origin
    vec3 eye;
    float texel;      // its width in metres, at a clip w of 1
    float resolution; // it fills this much of its layer, from the corner
    float reach;      // how far ahead of the camera it ends; 0 for a spot light's
    float half_depth; // see Casting
    float unused;
};

struct Lighting {
    vec3 ambient; // on an upright surface
    uint punctual_light_count;
    vec3 ambient_slope;    // what a normal's y adds to that
    uint has_opacity_maps; // whether translucent casters were drawn
    vec3 forward;          // of the camera
    uint point_light_count;
    PunctualLight punctual_lights[MOST_LIGHTS];
    ShadowMap maps[MOST_SHADOWS];
    vec4 point_places[MOST_POINT_LIGHTS]; // of the lights of particles: a position, and one over the range
    vec4 point_colors[MOST_POINT_LIGHTS];
};

// The map that is being drawn. Its opacity map holds distances along the light: from a spot light, or from the middle
// of a directional light's map, where half floats are finest.
struct Casting {
    float half_depth; // of a directional light's map, in metres; 0 for a spot light's
    float unused_y, unused_z, unused_w;
};

#endif
