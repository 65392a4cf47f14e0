// What the two kinds of step share.
#define STEPS
#define STORES_BIRTH_VALUES
#include "storage/storage.glsl"
#include "simulate/motion.glsl"
#include "storage/counts.glsl"
#include <update>

#if (defined(WITH_WORLD_PHYSICS) || defined(SPLITS_STEP)) && !defined(BIRTHS_FIRST)
#define BIRTHS_FIRST
#endif

// How long this step is for one particle.
float step_of(Particle p, uvec4 place, Row row) {
#if !defined(BIRTHS_FIRST)
    return row.head.dt;
#elif defined(INIT_AGES)
    return (place.w & UNMOVED) != 0u ? min(p.age, row.head.dt) : row.head.dt;
#else
    return (place.w & UNMOVED) != 0u ? p.age : row.head.dt;
#endif
}

// Gives 1 if its life has ended in this step.
uint store_stepped(Particle p, uint index, uint slot, uvec4 place) {
    bool dies = has_ended(p) && !is_dead(place);
    uint birth = place.w & ~UNMOVED;
#ifdef HAS_UPDATE
    birth = stamp(uintBitsToFloat(birth) - p.skipped, 0u);
    report_fault(p);
#endif
    p.collided = p.struck;
    store_updated(p, index, slot);
    slots[position_index(index, slot)] = uvec4(floatBitsToUint(p.position), dies ? floatBitsToUint(DEAD) : birth);
#ifdef SOFTWARE
    // A software driver pays for each word, and a GPU can store all four as one.
    slots[motion_index(index, slot)].xyz = floatBitsToUint(p.velocity);
#else
    slots[motion_index(index, slot)] = uvec4(floatBitsToUint(p.velocity), p.id);
#endif
    return uint(dies);
}
