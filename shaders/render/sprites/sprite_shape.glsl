// A sprite that is ready to draw. One that IS_ORIENTED lies in the world, and any other on the screen.
#include "render/coverage.glsl"

const vec4 WHOLE_SPRITE = vec4(0.0, 0.0, 1.0, 1.0);

struct Sprite {
    vec3 position; // from the eye, in world axes
    float depth_fade;
    float light_wrap;
    MaterialInputs material;
    vec4 outline; // the part of it that is drawn: left, top, right and bottom

    // On the screen.
    vec2 center; // in pixels, from the bottom left
    vec2 right;  // the direction of its width
    float depth; // from 0 to 1

    // In the world.
    vec3 across; // its whole width
    vec3 along;  // and height
};

bool is_oriented(Sprite s) { return is_styled(s.material.style, IS_ORIENTED); }
float distance_of(Sprite s) { return dot(s.position, view.forward); }
float span_of(Sprite s) { return max(s.material.size.x, s.material.size.y); }
