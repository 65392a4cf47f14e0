/* What one draw takes of a world: some groups of instances, and a range of layers. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* Groups are numbered from 0, and runtime/script/groups.lua has their names. */
enum { MOTE_WORLD_GROUP = 0, MOTE_UI_GROUP = 63, MOTE_MAX_INSTANCE_GROUPS = 64 };

/* A HUD is in a space of its own, so the world's gravity, forces and colliders leave it alone. */
static inline bool mote_group_feels_world(uint32_t group) { return group != MOTE_UI_GROUP; }

typedef struct MoteSelection {
    uint64_t groups;             /* a bit for each */
    double from_layer, to_layer; /* both are included */
} MoteSelection;

static inline MoteSelection mote_select_all_layers(uint64_t groups) {
    return (MoteSelection){groups, -INFINITY, INFINITY};
}

static inline bool mote_selects_group(const MoteSelection *selection, uint32_t group) {
    return selection->groups >> group & 1;
}

static inline bool mote_selects_layer(const MoteSelection *selection, double layer) {
    return layer >= selection->from_layer && layer <= selection->to_layer;
}

static inline bool mote_selects_all_layers(const MoteSelection *selection) {
    return selection->from_layer == -INFINITY && selection->to_layer == INFINITY;
}

/* Props count as layer 0 of the group "world". */
static inline bool mote_selects_props(const MoteSelection *selection) {
    return mote_selects_group(selection, MOTE_WORLD_GROUP) && mote_selects_layer(selection, 0);
}

static inline bool mote_selections_overlap(const MoteSelection *a, const MoteSelection *b) {
    return (a->groups & b->groups) && a->from_layer <= b->to_layer && b->from_layer <= a->to_layer;
}
