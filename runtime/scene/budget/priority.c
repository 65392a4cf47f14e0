#include "runtime/scene/budget/priority.h"

#include "runtime/scene/budget/eviction.h"

MoteStatus mote_claims_add(MoteWorld *world, const MoteInstance *instance, uint32_t index, double count) {
    const MoteBudget *budget = mote_budget_of(world, instance);
    MoteClaim claim = {index, count, mote_rank_of(instance, budget), instance->priority, budget};
    return MOTE_PUSH(world->claims, claim);
}

static int highest_first(const void *first, const void *second) {
    const MoteClaim *a = first;
    const MoteClaim *b = second;
    if (a->rank != b->rank) return a->rank > b->rank ? -1 : 1;
    /* A mod's priority must not put it before the game's births of the same rank. */
    if (!a->budget != !b->budget) return a->budget ? 1 : -1;
    if (a->priority != b->priority) return a->priority > b->priority ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

void mote_claims_sort(MoteWorld *world) {
    if (world->instances_with_priority && world->claims.count > 1)
        qsort(world->claims.items, world->claims.count, sizeof(MoteClaim), highest_first);
}

static bool are_alike(const MoteClaim *a, const MoteClaim *b) {
    return a->priority == b->priority && a->budget == b->budget;
}

/* An eviction waits for the GPU, so the first of several claims that are alike makes room for them all. */
MoteStatus mote_claims_make_room(MoteWorld *world, uint32_t number, double *room) {
    const MoteClaim *claims = world->claims.items;
    if (!world->instances_with_priority || (number > 0 && are_alike(&claims[number - 1], &claims[number])))
        return MOTE_OK;
    double wanted = 0;
    for (uint32_t i = number; i < world->claims.count && are_alike(&claims[i], &claims[number]); i++)
        wanted += claims[i].count;
    return wanted > *room ? mote_evict(world, &claims[number], wanted - *room, room) : MOTE_OK;
}
