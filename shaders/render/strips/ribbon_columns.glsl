// What a particle of a ribbon keeps. runtime/effect/schema/renderers.lua names these columns.
const uint RIBBON_STRIP = STRIP_COLUMN;           // neighbours are joined if theirs are the same
const uint RIBBON_ARC_LENGTH = STRIP_COLUMN + 1u; // the ribbon's arc length at its birth
const uint RIBBON_ACROSS = STRIP_COLUMN + 2u;     // three, with RIBBON_AXIS
