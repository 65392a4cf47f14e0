// Writes a trail's columns.
#include "render/strips/trail_columns.glsl"

void write_words(Particle p, uint first, uvec3 words) { REPEAT_3(i, SET_COLUMN(first + i, words[i])); }

void write_trail_sample(Particle p, uint first, vec4 trail_sample) {
    REPEAT_4(i, SET_COLUMN(first + i, floatBitsToUint(trail_sample[i])));
}

// `p` is as it was `ago` seconds before the step's end.
void note_sighting(Particle p, Row row, ivec3 origin, float ago) {
    write_words(p, TRAIL_ORIGIN, uvec3(origin));
    write_words(p, TRAIL_POSITION, floatBitsToUint(p.position));
    write_words(p, TRAIL_VELOCITY, floatBitsToUint(p.velocity));
    SET_COLUMN(TRAIL_SECONDS, row.head.seconds);
    SET_COLUMN(TRAIL_FRACTION, floatBitsToUint(row.head.fraction - ago));
}

void begin_trail(Particle p, Row row, ivec3 origin, float ago) {
    note_sighting(p, row, origin, ago);
    // All of the ring, so that a snapshot holds nothing of the slot's last owner.
    for (uint column = TRAIL_PHASE; column < emitter.first_attribute; column++)
        SET_COLUMN(column, uint(column == TRAIL_COUNT));
}
