#include "runtime/assets/alias_table.h"

#include <stdlib.h>

static float *ticket_at(float *tickets, uint32_t index) { return tickets + (size_t)index * MOTE_TEXEL_FLOATS; }

/* Each item that is lighter than the mean fills the rest of its ticket from a heavier one. */
MoteStatus mote_lottery_arrange(float *tickets, uint32_t count) {
    uint32_t *waiting = calloc(count, sizeof *waiting); /* the light from the start, and the heavy from the end */
    if (!waiting) return MOTE_FAIL_MEMORY();
    double mean = 0;
    for (uint32_t i = 0; i < count; i++) mean += (double)ticket_at(tickets, i)[0] / count;

    uint32_t light = 0;
    uint32_t heavy = count;
    for (uint32_t i = 0; i < count; i++) {
        float *ticket = ticket_at(tickets, i);
        ticket[0] = (float)(ticket[0] / mean);
        ticket[1] = (float)i;
        waiting[ticket[0] < 1 ? light++ : --heavy] = i;
    }
    for (; heavy < count && light > 0; heavy++) {
        uint32_t giver = waiting[heavy];
        double left = ticket_at(tickets, giver)[0];
        while (left >= 1 && light > 0) {
            float *ticket = ticket_at(tickets, waiting[--light]);
            ticket[1] = (float)giver;
            left -= 1 - (double)ticket[0];
        }
        ticket_at(tickets, giver)[0] = (float)left;
        if (left < 1) waiting[light++] = giver;
    }
    free(waiting);
    return MOTE_OK;
}
