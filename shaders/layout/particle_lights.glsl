// The lights that particles give. Like particles.glsl, this is valid GLSL (std430) and valid C.
#ifndef PARTICLE_LIGHTS_LAYOUT
#define PARTICLE_LIGHTS_LAYOUT

// An index among these must fit the lower half of a word.
#define MOST_PARTICLE_LIGHTS 65536u

// On the fragment back end, whose kernels read no counters here.
#define BINDING_RANKS BINDING_COUNTS

// The passes of backends/compute/find_lights.comp.
#define FIND_BRIGHTNESS 0u
#define FIND_SENIORITY 1u
#define FIND_LIGHT 2u
#define FIND_PASSES 3u

// Each instance of an emitter has `most` of these in a row, the brightest first. They start as zeroes.
#define PARTICLE_LIGHT_VECTORS 3u
struct ParticleLight {
    ivec3 origin;
    uint brightness; // the bits of a float, or 0 where there is no light
    vec3 position;   // from the origin
    uint seniority;  // settles ties: the greater, the earlier in its emitter's order of birth
    vec3 color;      // linear, and multiplied by its intensity
    float range;
};

#endif
