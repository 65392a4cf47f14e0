/* Lets a shader pick among items by their weights, in two reads. Each item has an entry, which is a texel. A draw takes
 * an entry at random, keeps it by the chance in its first float, and otherwise takes the one that its second names. */
#pragma once

#include "runtime/assets/grid.h"

/* Before the call, each entry's first float is its weight. They must not all be 0, nor be more than 2^24. */
MoteStatus mote_alias_table_arrange(float *entries, uint32_t count);
