/* Keeps children within their budgets. A child bound can be far above what will be born, so one that does not fit is no
 * offence: it is cut to a quota. The budget is over budget when a readback shows that most of its room was used up. */
#pragma once

#include "runtime/scene/budget/budget.h"
#include "runtime/scene/paged/child_state.h"

/* Cuts each `expected` of step `number` to its quota, and gives how many children that took off. */
double mote_quotas_cut(MoteWorld *world, uint32_t number);

/* Pays for a page reserve to grow to `wanted` pages, or as many as it can, and gives that number. With fewer than
 * `least`, the budget is over budget. */
uint32_t mote_quota_pages(MoteWorld *world, const MoteEmitterBatch *batch, const MoteInstance *instance, uint32_t least,
                          uint32_t wanted);

/* For a frame in flight whose children have reached their quota. */
void mote_quota_exhausted(MoteWorld *world, const MoteInstance *instance, MoteQuota quota);
