/* An alias table lets a shader pick among items by their weights, in two reads. It has one entry for each item, and
 * one texel for each entry. The shader takes an entry at random, and keeps it with the chance in its first float.
 * Otherwise it takes the item that its second float names. */
#pragma once

#include "runtime/assets/grid.h"

/* Builds the table in place. Before the call, each entry's first float is its weight. There may be up to 2^24
 * entries, and their weights must not all be 0. */
MoteStatus mote_alias_table_arrange(float *entries, uint32_t count);
