// For the fragment shader of whatever is drawn into a shadow map.
#include "layout/lighting.glsl"

layout(std140, binding = UNIFORM_CASTING) uniform CastingBlock { Casting casting; };

// The colour to write for a fragment that stops `alpha` of the light. The map keeps the greatest red and green, which
// makes them the distances of the nearest and the farthest caster, and lays alpha over alpha.
vec4 cast_shadow(float alpha) {
    const float LARGEST_HALF = 65504.0, FAINTEST = 1.0 / 1024.0;
    if (!(alpha >= FAINTEST)) return vec4(-LARGEST_HALF, -LARGEST_HALF, 0.0, 0.0);
    float along = casting.half_depth > 0.0 ? (clamp(gl_FragCoord.z, 0.0, 1.0) * 2.0 - 1.0) * casting.half_depth
                                           : 1.0 / gl_FragCoord.w;
    along = clamp(along, -LARGEST_HALF, LARGEST_HALF);
    return vec4(-along, along, 0.0, min(alpha, 1.0));
}
