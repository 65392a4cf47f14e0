// What a particle of a ribbon keeps. runtime/effect/schema/renderers.lua names these columns.
#define RIBBON_STRIP emitter.first_strip             // neighbours are joined if theirs are the same
#define RIBBON_ARC_LENGTH (emitter.first_strip + 1u) // the ribbon's arc length at its birth
#define RIBBON_ACROSS (emitter.first_strip + 2u)     // three, if the ribbon has an axis
