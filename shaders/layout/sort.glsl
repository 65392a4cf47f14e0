// What the CPU and the GPU both know of the sort. Like particles.glsl, this is also C.
// It is a radix sort of pairs, by the first word. A group of threads takes a tile, and has a thread for each digit.
#define DIGIT_BITS 8u
#define TILE_PAIRS (16u * GROUP_THREADS)
#define TILES_OF(pairs) (((pairs) + TILE_PAIRS - 1u) / TILE_PAIRS)

// The key of a slot that shows nothing. The first pass drops these.
#define UNSEEN 0xffffffffu

#define BINDING_TABLES BINDING_JOBS
#define BINDING_PAIRS BINDING_LISTS
#define BINDING_SORTED BINDING_SLOTS

// The tables: how many pairs are left, each digit's total, and each digit's count in each
// tile.
#define TABLE_SEEN 0u
#define TABLE_TOTALS 1u
#define TABLE_COUNTS(digit, tiles) (TABLE_TOTALS + GROUP_THREADS + (digit) * (tiles))
