/* Lets a shader pick among items by their weights, in two reads. Each item has a ticket, which is a texel. A draw takes
 * a ticket at random, keeps it by the chance in its first float, and otherwise takes the one that its second names. */
#pragma once

#include "runtime/assets/grid.h"

/* Before the call, each ticket's first float is its weight. They must not all be 0, nor be more than 2^24. */
MoteStatus mote_lottery_arrange(float *tickets, uint32_t count);
