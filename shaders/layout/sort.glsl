// What the CPU and the GPU both know of the sort. Like particles.glsl, this is also C.
// It is a radix sort of pairs of a key and a draw list's item: by the key, and then by the item's sort group. A group
// of threads takes a tile, and has a thread for each digit.
#define KEY_BITS 32u
#define DIGIT_BITS 8u
#define TILE_PAIRS (16u * GROUP_THREADS)
#define TILES_OF(pairs) (((pairs) + TILE_PAIRS - 1u) / TILE_PAIRS)

#define BINDING_TABLES BINDING_JOBS
#define BINDING_SORTED BINDING_SLOTS

// The tables: each digit's total, and each digit's count in each tile.
#define TABLE_TOTALS 0u
#define TABLE_COUNTS(digit, tiles) (TABLE_TOTALS + GROUP_THREADS + (digit) * (tiles))
