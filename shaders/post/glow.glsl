// Which light glows, and how a level of the glow is enlarged.

// No pixel scatters more than this many times white, so a stray one cannot flood the picture.
#define MOST_SCATTERED 1000.0
#define MOST_LIGHT 1e9

// A channel that is NaN or negative is black, and an infinite one is white: neither glows.
vec3 exposed(vec3 stored, float exposure) {
    vec3 light = clamp(stored * exposure, 0.0, MOST_LIGHT);
    return mix(mix(light, vec3(greaterThan(stored, vec3(0.0))), isinf(stored)), vec3(0.0), isnan(stored));
}

// The part of a colour that is brighter than a display can show, in the same hue.
vec3 excess(vec3 light) {
    float peak = max(max(light.r, light.g), max(light.b, 1.0));
    return light * (min(peak - 1.0, MOST_SCATTERED) / peak);
}

// Four bilinear taps make a curve with no corners, so the level's grid does not show.
vec3 enlarged(sampler2D level, vec2 place) {
    vec2 reach = 0.5 / vec2(textureSize(level, 0));
    vec2 across = vec2(reach.x, -reach.y);
    return 0.25 * (textureLod(level, place - reach, 0.0).rgb + textureLod(level, place + reach, 0.0).rgb +
                   textureLod(level, place - across, 0.0).rgb + textureLod(level, place + across, 0.0).rgb);
}
