// The light that reaches a place, shadows included, in any shader stage. Places are relative to the eye, in world axes.
#include "layout/lighting.glsl"

layout(std140, binding = UNIFORM_LIGHTING) uniform LightingBlock { Lighting lighting; };
layout(binding = UNIT_SHADOW_DEPTH) uniform sampler2DArrayShadow shadow_depths;
layout(binding = UNIT_SHADOW_OPACITY_MAP) uniform sampler2DArray shadow_opacity_maps;

// Nearer than this a punctual light gets no brighter.
const float PUNCTUAL_LIGHT_RADIUS = 0.1;

// The share of light that passes the translucent casters, which are taken to be spread evenly from the nearest to the
// farthest. See casting.glsl. Each texel is judged before it is filtered, since an empty one has no distances.
float past_opacity_map(vec3 at, vec2 size, float along) {
    vec2 between = fract(at.xy * size - 0.5);
    // The corner that the four share, so that the sampler's rounding cannot choose others.
    at.xy += (0.5 - between) / size;
    vec4 nearest = -textureGather(shadow_opacity_maps, at, 0), farthest = textureGather(shadow_opacity_maps, at, 1);
    // A caster must not shade itself, however a half float has rounded its distance.
    float slack = 0.01 + abs(along) / 512.0;
    vec4 depth_in = clamp((along - slack - nearest) / max(farthest - nearest, slack), 0.0, 1.0);
    vec4 passed = pow(max(1.0 - textureGather(shadow_opacity_maps, at, 3), 1e-4), depth_in);
    return mix(mix(passed.w, passed.z, between.x), mix(passed.x, passed.y, between.x), between.y);
}

// `blur` is the filter's radius in texels, beyond the sampler's own.
float past_casters(int map, vec3 position, vec3 normal, vec3 to_punctual_light, int blur) {
    float reach = lighting.maps[map].reach, half_depth = lighting.maps[map].half_depth;
    float strength = reach > 0.0 ? clamp((1.0 - dot(position, lighting.forward) / reach) * 10.0, 0.0, 1.0) : 1.0;
    mat4 to_clip = lighting.maps[map].to_clip;
    position -= lighting.maps[map].eye;
    vec4 unmoved = to_clip * vec4(position, 1.0);

    // The filter reads up to 2.83 texels away, so a slope is lifted clear of its own depths there.
    float texel = lighting.maps[map].texel * unmoved.w;
    vec3 lift = normal * (3.0 * texel * length(cross(normal, to_punctual_light))) +
                to_punctual_light * (texel + 4e-4 * unmoved.w);
    vec4 clip = unmoved + to_clip * vec4(lift, 0.0);
    if (strength == 0.0 || any(greaterThanEqual(abs(clip.xyz), vec3(clip.w)))) return 1.0;

    vec2 size = vec2(textureSize(shadow_depths, 0).xy);
    vec3 at = clip.xyz / clip.w * 0.5 + 0.5;
    at.xy *= lighting.maps[map].resolution / size;
    float passed = 0.0;
    int side = 2 * blur + 1;
    for (int tap = 0; tap < side * side; tap++) {
        vec2 beside = at.xy + vec2(tap % side - blur, tap / side - blur) / size;
        passed += textureGrad(shadow_depths, vec4(beside, map, at.z), vec2(0.0), vec2(0.0));
    }
    passed /= float(side * side);
    if (lighting.has_opacity_maps != 0u) {
        passed *= past_opacity_map(vec3(at.xy, map), size, half_depth > 0.0 ? unmoved.z * half_depth : unmoved.w);
    }
    return mix(1.0, passed, strength);
}

// The share of a light's colour that travels as far as `apart`, which this makes a unit vector.
float falloff(inout vec3 apart, float inverse_range) {
    float square = dot(apart, apart), spent = min(square * inverse_range * inverse_range, 1.0);
    apart *= inversesqrt(max(square, 1e-12));
    float window = 1.0 - spent * spent;
    return window * window / max(square, PUNCTUAL_LIGHT_RADIUS * PUNCTUAL_LIGHT_RADIUS);
}

// The share of that which a surface takes. A normal of zero faces every light.
float facing_share(vec3 normal, vec3 to_light, float wrap) {
    return normal != vec3(0.0) ? max((dot(normal, to_light) + wrap) / (1.0 + wrap), 0.0) : 1.0;
}

// The share of a punctual light's colour that arrives, shadows aside.
float share_of_punctual_light(uint i, vec3 position, vec3 normal, float wrap, out vec3 to_punctual_light) {
    to_punctual_light = -lighting.punctual_lights[i].direction;
    float share = 1.0, inverse_range = lighting.punctual_lights[i].inverse_range;
    if (inverse_range > 0.0) {
        vec3 apart = lighting.punctual_lights[i].position - position;
        share = falloff(apart, inverse_range);
        share *= smoothstep(0.0, 1.0,
                            dot(apart, to_punctual_light) * lighting.punctual_lights[i].cone.x +
                                lighting.punctual_lights[i].cone.y);
        to_punctual_light = apart;
    }
    return share * facing_share(normal, to_punctual_light, wrap);
}

// With MATERIALS, what includes this first declares `highlights` and `highlight_of`.
void add_light(inout vec3 sum, vec3 light, vec3 to_light) {
    sum += light;
#ifdef MATERIALS
    highlights += light * highlight_of(to_light);
#endif
}

// Lights with shadows have a loop of their own, since llvmpipe runs a branch on each pass whether it is taken or not.
vec3 sum_lights(vec3 position, vec3 normal, float wrap, int blur) {
    vec3 sum = lighting.ambient + lighting.ambient_slope * normal.y, to_punctual_light;
    uint shadowed = 0u;
    for (uint i = 0u; i < lighting.punctual_light_count; i++) {
        if (lighting.punctual_lights[i].shadow >= 0) {
            shadowed |= 1u << i;
        } else {
            float share = share_of_punctual_light(i, position, normal, wrap, to_punctual_light);
            add_light(sum, lighting.punctual_lights[i].color * share, to_punctual_light);
        }
    }
    for (; shadowed != 0u; shadowed &= shadowed - 1u) {
        uint i = uint(findLSB(shadowed));
        float share = share_of_punctual_light(i, position, normal, wrap, to_punctual_light);
        if (share > 0.0)
            share *= past_casters(lighting.punctual_lights[i].shadow, position, normal, to_punctual_light, blur);
        add_light(sum, lighting.punctual_lights[i].color * share, to_punctual_light);
    }
    for (uint i = 0u; i < lighting.point_light_count; i++) {
        vec3 apart = lighting.point_places[i].xyz - position;
        float share = falloff(apart, lighting.point_places[i].w);
        add_light(sum, lighting.point_colors[i].rgb * (share * facing_share(normal, apart, wrap)), apart);
    }
    return sum;
}

// On a surface with a unit normal. A `wrap` of 0 is Lambert's law, and at 1 light reaches round to the far pole.
vec3 light_on(vec3 position, vec3 normal, float wrap) { return sum_lights(position, normal, wrap, 1); }

// The light on a sprite that is lit per particle, and so has no far side.
vec3 light_at(vec3 position) { return sum_lights(position, vec3(0.0), 0.0, 0); }
