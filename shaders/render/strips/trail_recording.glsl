// Writes a trail's columns.
#include "render/strips/trail_columns.glsl"

void write_words(uint index, uint slot, uint first, uvec3 words) {
    for (uint i = 0u; i < 3u; i++) COLUMN(first + i) = words[i];
}

void write_trail_sample(uint index, uint slot, uint first, vec4 trail_sample) {
    for (uint i = 0u; i < 4u; i++) COLUMN(first + i) = floatBitsToUint(trail_sample[i]);
}

// `p` is as it was `ago` seconds before the step's end.
void note_sighting(Particle p, Row row, ivec3 origin, float ago, uint index, uint slot) {
    write_words(index, slot, TRAIL_ORIGIN, uvec3(origin));
    write_words(index, slot, TRAIL_POSITION, floatBitsToUint(p.position));
    write_words(index, slot, TRAIL_VELOCITY, floatBitsToUint(p.velocity));
    COLUMN(TRAIL_SECONDS) = row.head.seconds;
    COLUMN(TRAIL_FRACTION) = floatBitsToUint(row.head.fraction - ago);
}

void begin_trail(Particle p, Row row, ivec3 origin, float ago, uint index, uint slot) {
    note_sighting(p, row, origin, ago, index, slot);
    // All of the ring, so that a snapshot holds nothing of the slot's last owner.
    for (uint column = TRAIL_PHASE; column < TRAIL_RING + 4u * TRAIL_SAMPLES; column++)
        COLUMN(column) = uint(column == TRAIL_COUNT);
}
