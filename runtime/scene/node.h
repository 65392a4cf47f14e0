/* A transform hierarchy that remembers the path each node has taken since the last update.
 *
 * `tick` is the world's count of updates, from 1. Changes are stamped with it, so an update has no nodes to visit. */
#pragma once

#include <stdbool.h>

#include "runtime/base/status.h"
#include "runtime/scene/pose.h"

enum { MOTE_MAX_NODE_DEPTH = 1024 };

/* What a node's own moves and its ancestors' add up to, since the last update. */
typedef struct MoteNodePath {
    uint32_t tick;   /* for which this was worked out */
    uint32_t links;  /* the moving nodes from it upwards */
    vec3 rotation;   /* its own in the world, as an axis times an angle */
    float turn;      /* the greatest such angle, among it and its ancestors */
    bool bends;      /* a turn or a scaling had a part in it */
    double shift[3]; /* how far it has gone, unless it bends */
} MoteNodePath;

typedef struct MotePathSamples MotePathSamples;

typedef struct MoteNode {
    /* What every step reads comes first. */
    MoteCoordinateFrame frame; /* `pose`, as the GPU takes it */
    float scales[2];           /* of its sprites: in 3D, and in 2D */
    bool stale;                /* these and `pose` are out of date; so, then, are every descendant's */
    uint32_t moving_tick;      /* it or an ancestor moved */
    uint32_t jumped_tick;      /* it took no path to where it is */
    uint32_t moved_tick;       /* `previous` is where `local` stood before */
    uint32_t made_tick;
    bool placed;   /* it has been given a position */
    bool detached; /* `local` is a world transform, and `offset` what it had under its last parent */
    MotePose pose;
    MoteTransform local, previous, offset;
    struct MoteNode *parent, *first_child, *next_sibling, *previous_sibling;

    /* These are out of date while it is `stale`. */
    uint32_t depth;       /* 1 with no parent */
    uint32_t latest_jump; /* the greatest of its own and its ancestors' `jumped_tick` */
    MoteNodePath path;
    MotePathSamples *samples; /* see node_path.c */
} MoteNode;

/* What a node starts with. A null member means the default. */
typedef struct MotePlacement {
    MoteNode *parent;
    const double *position, *rotation, *scale;
} MotePlacement;

MoteStatus mote_node_init(MoteNode *node, uint32_t tick, MotePlacement placement);

/* Its children stay where they are, with no parent. */
void mote_node_finish(MoteNode *node, uint32_t tick);

void mote_node_set_position(MoteNode *node, uint32_t tick, const double position[3]);
void mote_node_set_rotation(MoteNode *node, uint32_t tick, const double rotation[4]);
void mote_node_set_scale(MoteNode *node, uint32_t tick, const double scale[3]);
void mote_node_teleport(MoteNode *node, uint32_t tick, const double position[3]);

/* Says that it took no path to where it is. */
void mote_node_jump(MoteNode *node, uint32_t tick);

/* Under a new parent a node keeps its offset. With none, it stays where it is. */
MoteStatus mote_node_set_parent(MoteNode *node, uint32_t tick, MoteNode *parent);

void mote_node_refresh(MoteNode *node);

/* NOLINTNEXTLINE(misc-no-recursion): MOTE_MAX_NODE_DEPTH bounds it. */
static inline const MotePose *mote_node_pose(MoteNode *node) {
    if (node->stale) mote_node_refresh(node);
    return &node->pose;
}

static inline const MoteCoordinateFrame *mote_node_frame(MoteNode *node) {
    if (node->stale) mote_node_refresh(node);
    return &node->frame;
}

static inline uint32_t mote_node_latest_jump(MoteNode *node) {
    if (node->stale) mote_node_refresh(node);
    return node->latest_jump;
}

static inline bool mote_node_is_moving(const MoteNode *node, uint32_t tick) {
    return node->moving_tick == tick && node->jumped_tick != tick;
}
