// Stores a particle that has just been launched.
#include "render/strips/trail_recording.glsl"
#include "render/strips/ribbon_columns.glsl"

// Starts its trail, or joins it to its ribbon. `ribbon` is the number of the strip, and the arc length so far.
void begin_strip(Particle p, Row row, ivec3 origin, float age, vec3 ribbon_axis, vec2 ribbon) {
    if (has(HAS_TRAIL)) begin_trail(p, row, origin, age);
    if (!has(HAS_RIBBON)) return;
    SET_COLUMN(RIBBON_STRIP, uint(ribbon.x));
    SET_COLUMN(RIBBON_ARC_LENGTH, floatBitsToUint(ribbon.y));
    if (has(HAS_RIBBON_AXIS)) write_words(p, RIBBON_ACROSS, floatBitsToUint(ribbon_axis));
}

// Gives 1 if it lives. One that is still to be moved is left for its first step to end, however short its life, so that
// it can still hit things and fire its triggers.
uint store_newborn(Particle p, Row row, uint index, uint slot, float birth, bool waits) {
    report_fault(row.head.counters, p.fault);
    bool lives = !p.killed && is_finite(p.position);
    uint time = lives ? stamp(birth - p.skipped, waits ? UNMOVED : 0u) : floatBitsToUint(DEAD);
    write_slot(index, slot, uvec4(floatBitsToUint(p.position), time), uvec4(floatBitsToUint(p.velocity), p.id));
    store_newborn_columns(p);
    return uint(lives);
}
