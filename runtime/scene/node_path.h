/* Where a node has been since the last update. */
#pragma once

#include "runtime/scene/node.h"

/* A path that bends is followed in straight pieces of at most this many radians, which stray 0.03% of its radius. */
#define MOTE_PIECE_TURN 0.05
enum { MOTE_MAX_PIECES = 128 };

/* Where it was `along` the way, from 0 to 1, since the last update. */
MotePose mote_node_pose_along(MoteNode *node, uint32_t tick, double along);

static inline MoteCoordinateFrame mote_node_frame_along(MoteNode *node, uint32_t tick, double along) {
    if (along >= 1 || !mote_node_is_moving(node, tick)) return *mote_node_frame(node);
    MotePose pose = mote_node_pose_along(node, tick, along);
    return mote_pose_frame(&pose);
}

/* How far its path bends, in radians: the most that it or any ancestor has turned in the world. */
float mote_node_turn(MoteNode *node, uint32_t tick);
