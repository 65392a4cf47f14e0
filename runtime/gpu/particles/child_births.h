/* Turns the records of one outlet into children. */
#pragma once

#include "runtime/gpu/particles/batch.h"

/* A litter for each row, while they are being gathered. */
typedef struct MoteLitters {
    MOTE_ARRAY(MoteLitter) litters;
    MOTE_ARRAY(uint32_t) entries; /* their nurseries' pages */
} MoteLitters;

/* It fills in where the nursery is. */
MoteStatus mote_litters_add(MoteLitters *litters, MoteLitter litter, const MoteNursery *nursery);

/* Gives birth to all that were added. The outbox has been written, and a barrier follows. */
MoteStatus mote_litters_deliver(MoteGpu *gpu, const MoteLitters *litters, MoteOutbox *outbox, uint32_t outlet,
                                MoteBatch *children);

void mote_litters_free(MoteLitters *litters);
