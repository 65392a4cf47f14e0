/* Keeps children within their budgets. A bound on children can be far above what will be born, so a bound that does
 * not fit is only cut to a quota. The budget is exceeded when a readback shows that most of its room was used up. */
#pragma once

#include "runtime/scene/budget/budget.h"
#include "runtime/scene/paged/child_state.h"

/* Cuts each emitter's `expected` children in step `number` to its quota. */
void mote_quotas_cut(MoteWorld *world, uint32_t number);

/* Charges for a page reserve to grow to `wanted` pages, or to as many as fit, and returns that number. With fewer
 * than `least`, the budget is exceeded. */
uint32_t mote_quota_pages(MoteWorld *world, const MoteEmitterBatch *batch, const MoteInstance *instance, uint32_t least,
                          uint32_t wanted);

/* Call when a readback shows that children used their whole quota. */
void mote_quota_exhausted(MoteWorld *world, const MoteInstance *instance, MoteQuota quota);
