// What a particle keeps of its past. runtime/effect/schema/renderers.lua counts these columns. A ring buffer holds
// samples that are taken at even intervals from its birth. Each is a position and the distance flown. The samples have
// an origin of their own, and only their offsets from the tip are drawn, so they follow whatever shifts the particle.
const uint TRAIL_SAMPLES = TRAIL_POINTS - 1u;

// The particle and the clock, as they were last seen.
const uint TRAIL_ORIGIN = STRIP_COLUMN;
const uint TRAIL_POSITION = STRIP_COLUMN + 3u;
const uint TRAIL_VELOCITY = STRIP_COLUMN + 6u;
const uint TRAIL_SECONDS = STRIP_COLUMN + 9u;
const uint TRAIL_FRACTION = STRIP_COLUMN + 10u;

const uint TRAIL_PHASE = STRIP_COLUMN + 11u; // the share of an interval since the newest trail sample
const uint TRAIL_NEWEST = STRIP_COLUMN + 12u;
const uint TRAIL_COUNT = STRIP_COLUMN + 13u; // of trail samples; 0 in a trail that a reload has just added
const uint TRAIL_TIP = STRIP_COLUMN + 14u;
const uint TRAIL_RING = STRIP_COLUMN + 18u;

uint trail_sample_column(uint newest, uint back) {
    return TRAIL_RING + 4u * ((newest + TRAIL_SAMPLES - back) % TRAIL_SAMPLES);
}

uvec3 read_words(uint index, uint slot, uint first) {
    return uvec3(COLUMN(first), COLUMN(first + 1u), COLUMN(first + 2u));
}

vec4 read_trail_sample(uint index, uint slot, uint first) {
    return uintBitsToFloat(uvec4(read_words(index, slot, first), COLUMN(first + 3u)));
}
