// How the fragment back end's kernels give their results. Like particles.glsl, this is also C.
//
// A fragment cannot write to storage, so a kernel draws its results into the outputs, which are the layers of one
// texture. A later pass commits them: it copies each to the storage that it is meant for. A thread gives these vec4s:
//
//   a header
//   its slot's two, if the kernel writes slots
//   its first write, which is its columns, a record or some vec4s
//   its second write, which is a record. It comes before the first where that is not columns
//
// A fragment can give only one vec4 for each draw buffer. So a thread with more runs once for each part of them.
#ifndef OUTPUTS_LAYOUT
#define OUTPUTS_LAYOUT

// A storage texture has this many bits in a texel's x.
#define STORAGE_WIDTH_BITS 11u
#define STORAGE_BINDINGS 8
#define UNIT_STORAGE 22 // and the units after it, one for each binding
#define UNIT_OUTPUTS 30

// One part of PAGE_SLOTS threads is a square block of the outputs.
#define OUTPUT_BLOCK_SIDE 8u
#define OUTPUT_BLOCKS_ACROSS 32u

// A header's x and y say where its two writes go. With slots or columns, x is the page times PAGE_SLOTS, plus the slot.
// Its z is the number of a set of counters, below these flags. Its w is a fault, or the births that it has dropped.
#define COUNTERS_MASK 0xffffffu
#define WROTE_SLOT 0x1000000u
#define WROTE_FIRST 0x2000000u
#define WROTE_SECOND 0x4000000u
#define COUNTS_BIRTH 0x8000000u
#define COUNTS_DEATH 0x10000000u
#define COUNTS_DROPPED 0x20000000u

// How the writes of a page's threads lie in storage.
#define LIES_BY_SLOT 0u   // vec4 by vec4, each of which has PAGE_SLOTS texels
#define LIES_IN_A_ROW 1u  // thread by thread
#define LIES_SCATTERED 2u // each thread's apart
#define LIES_IN_WORDS 3u  // the same, and each is one word

// The vec4s of one particle's counts of triggers, which have a word for each channel.
#define TALLY_VECTORS 3u

// A pass that adds up a list does so by blocks of this many first.
#define SUMMED_BLOCK 64u

// The links that one pass follows along a ribbon.
#define LINKS_IN_A_PASS 16u

// In the order of a draw list, for a slot that does not show.
#define NOT_DRAWN 0xffffffffu

// One position of a draw list. Every slot that may be in use has its places in the order, whether or not it shows.
struct PlacedPage {
    uint slots;
    uint quads;       // for each slot
    uint start;       // in the order
    uint first_pair;  // among those that are sorted
    uint group_first; // the pairs of its sort group; none if it is not sorted
    uint group_end;
    uint unused[2];
};

#endif
