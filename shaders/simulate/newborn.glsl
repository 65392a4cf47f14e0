#if defined(TRAIL_POINTS)
#include "render/strips/trail_recording.glsl"
#elif defined(RIBBON)
#include "render/strips/ribbon_columns.glsl"

void join_ribbon(Particle p, Row row, CoordinateFrame frame, uint ribbon_strip, float arc_length, uint index,
                 uint slot) {
    COLUMN(RIBBON_STRIP) = ribbon_strip;
    COLUMN(RIBBON_ARC_LENGTH) = floatBitsToUint(arc_length);
#ifdef RIBBON_AXIS
    vec3 axis = basis_of(frame.axes) * ribbon_axis(p, row);
    for (uint i = 0u; i < 3u; i++) COLUMN(RIBBON_ACROSS + i) = floatBitsToUint(axis[i]);
#endif
}
#endif

// Puts a particle that has just been launched in its slot, and gives 1 if it lives. One that waits to be moved is left
// for its first step to end, however short its life, so that it can still hit things and fire its triggers.
uint store_newborn(Particle p, uint index, uint slot, float birth, bool waits) {
    report_fault(p);
    bool lives = waits ? !p.killed && is_finite(p.position) : !has_ended(p);
    uint time = lives ? stamp(birth - p.skipped, waits ? UNMOVED : 0u) : floatBitsToUint(DEAD);
    slots[position_index(index, slot)] = uvec4(floatBitsToUint(p.position), time);
    slots[motion_index(index, slot)] = uvec4(floatBitsToUint(p.velocity), p.id);
    store_birth_values(p, index, slot);
    return uint(lives);
}
