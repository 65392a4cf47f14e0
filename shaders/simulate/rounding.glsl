// Adds a step's travel to a position. A kilometre from its origin, a float changes by no less than 0.1 mm, so rounding
// to the nearest would drop or double the travel of a slow particle in every step. The rounding is dithered instead,
// which makes it right on average, and needs no more memory.
#ifndef HAS_ROUNDING
#define HAS_ROUNDING

// From -0.5 to 0.5. It moves on by the golden ratio in each step, so that any run of steps covers that range evenly.
float dither_of(Row row) {
#ifdef STATELESS
    return 0.0;
#else
    float steps = row.head.fraction / max(row.head.dt, 1e-5);
    return fract(0.618034 * steps + float(row.head.seconds * 0xc13fa9a9u >> 8) / 16777216.0) - 0.5;
#endif
}

// An axis with no travel keeps every bit.
vec3 shifted(vec3 position, vec3 way, float dither) {
    vec3 power_of_two = uintBitsToFloat(floatBitsToUint(position) & 0x7f800000u);
    return position + mix(way + power_of_two * (dither / 8388608.0), way, equal(way, vec3(0.0)));
}
#endif
