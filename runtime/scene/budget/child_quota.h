/* Keeps children within their accounts. A forecast can be far above what will be born, so one that does not fit is no
 * offence: it is cut to a ration. The account is overspent when a report shows that most of its room was used up. */
#pragma once

#include "runtime/scene/budget/budget.h"
#include "runtime/scene/paged/child_state.h"

/* Cuts each `expected` of step `number` to its ration, and gives how many children that took off. */
double mote_rations_cut(MoteWorld *world, uint32_t number);

/* Pays for a nursery to grow to `wanted` pages, or as many as it can, and gives that number. With fewer than `least`,
 * the account is overspent. */
uint32_t mote_ration_pages(MoteWorld *world, const MoteGroup *group, const MoteInstance *instance, uint32_t least,
                           uint32_t wanted);

/* For a spell whose children have reached their ration. */
void mote_ration_exhausted(MoteWorld *world, const MoteInstance *instance, MoteRation ration);
