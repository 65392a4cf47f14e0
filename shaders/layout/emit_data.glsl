// What the CPU and the GPU both read of the data of an `emit`. Like particles.glsl, this is also C.
#ifndef LAYOUT_EMIT_DATA
#define LAYOUT_EMIT_DATA

// The data is a vec4 for the colour, one for the size, and one for each attribute.
#define GIVEN_COLOR 0u
#define GIVEN_SIZE 1u
#define GIVEN_ATTRIBUTES 2u
#define NOT_GIVEN DEAD

// A page that has looks holds only this many particles. The rest of its slots hold the colour and size that each was
// given, so that no emitter needs a column for them.
#define LOOKS_SLOTS (PAGE_SLOTS / 2u)
#define looks_index(page, slot) motion_index(page, LOOKS_SLOTS + (slot) % LOOKS_SLOTS)

// In PATH_WHOLE, the word after the emitter's velocity is 0, or the address of the data among the rows. It has this bit
// too if the page has looks.
#define PATH_HAS_LOOKS 0x80000000u

// A stateless run's data comes before it, in the axes of runs that have no particles. The `id` of each says how many
// such runs there are.
#define GIVEN_IN_RUN 3u

#endif
