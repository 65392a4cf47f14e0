#include "runtime/assets/alias_table.h"

#include <stdlib.h>

static float *entry_at(float *entries, uint32_t index) { return entries + (size_t)index * MOTE_TEXEL_FLOATS; }

/* Vose's method: each item that is lighter than the mean fills the rest of its entry from a heavier item. */
MoteStatus mote_alias_table_arrange(float *entries, uint32_t count) {
    uint32_t *waiting = calloc(count, sizeof *waiting); /* the light from the start, and the heavy from the end */
    if (!waiting) return MOTE_FAIL_MEMORY();
    double mean = 0;
    for (uint32_t i = 0; i < count; i++) mean += (double)entry_at(entries, i)[0] / count;

    uint32_t light = 0;
    uint32_t heavy = count;
    for (uint32_t i = 0; i < count; i++) {
        float *entry = entry_at(entries, i);
        entry[0] = (float)(entry[0] / mean);
        entry[1] = (float)i;
        waiting[entry[0] < 1 ? light++ : --heavy] = i;
    }
    for (; heavy < count && light > 0; heavy++) {
        uint32_t giver = waiting[heavy];
        double left = entry_at(entries, giver)[0];
        while (left >= 1 && light > 0) {
            float *entry = entry_at(entries, waiting[--light]);
            entry[1] = (float)giver;
            left -= 1 - (double)entry[0];
        }
        entry_at(entries, giver)[0] = (float)left;
        if (left < 1) waiting[light++] = giver;
    }
    free(waiting);
    return MOTE_OK;
}
