// What a particle keeps of its past. runtime/effect/schema/renderers.lua counts these columns. A ring buffer holds
// samples that are taken at even intervals from its birth. Each is a position and the distance flown. The samples have
// an origin of their own, and only their offsets from the tip are drawn, so they follow whatever shifts the particle.
#define TRAIL_SAMPLES (emitter.trail_points - 1u)

// The particle and the clock, as they were last seen.
#define TRAIL_ORIGIN (emitter.first_strip)
#define TRAIL_POSITION (emitter.first_strip + 3u)
#define TRAIL_VELOCITY (emitter.first_strip + 6u)
#define TRAIL_SECONDS (emitter.first_strip + 9u)
#define TRAIL_FRACTION (emitter.first_strip + 10u)

#define TRAIL_PHASE (emitter.first_strip + 11u) // the share of an interval since the newest trail sample
#define TRAIL_NEWEST (emitter.first_strip + 12u)
#define TRAIL_COUNT (emitter.first_strip + 13u) // of trail samples; 0 in a trail that a reload has just added
#define TRAIL_TIP (emitter.first_strip + 14u)
#define TRAIL_RING (emitter.first_strip + 18u)

// Only where `look` moves the particle: how far it last did, and then 1, or 0 if it has not been run yet.
#define TRAIL_LOOK_OFFSET (TRAIL_RING + 4u * TRAIL_SAMPLES)

uint trail_sample_column(uint newest, uint back) {
    return TRAIL_RING + 4u * ((newest + TRAIL_SAMPLES - back) % TRAIL_SAMPLES);
}

uvec3 read_words(Particle p, uint first) { return uvec3(COLUMN(first), COLUMN(first + 1u), COLUMN(first + 2u)); }

vec4 read_trail_sample(Particle p, uint first) {
    return uintBitsToFloat(uvec4(read_words(p, first), COLUMN(first + 3u)));
}

// How far a trail reaches from its tip, once `basis` has turned it to the world.
float trail_extent(Particle p, mat3 basis) {
    vec3 tip = read_trail_sample(p, TRAIL_TIP).xyz;
    float extent = 0.0;
    for (uint back = 0u; back < min(COLUMN(TRAIL_COUNT), TRAIL_SAMPLES); back++)
        extent = max(extent,
                     length(basis * (read_trail_sample(p, trail_sample_column(COLUMN(TRAIL_NEWEST), back)).xyz - tip)));
    return extent;
}
