/* NOLINTBEGIN(misc-no-recursion): MOTE_MAX_NODE_DEPTH bounds each recursion here. */
#include "runtime/scene/node.h"

#include "runtime/base/array.h"

static void touch(MoteNode *node, uint32_t tick, bool moving) {
    if (node->stale && (!moving || node->moving_tick == tick)) return;
    node->stale = true;
    if (moving) node->moving_tick = tick;
    for (MoteNode *child = node->first_child; child; child = child->next_sibling) touch(child, tick, moving);
}

/* Call before a change to `local`. */
static void begin_change(MoteNode *node, uint32_t tick) {
    if (node->moved_tick != tick) node->previous = node->local;
    node->moved_tick = tick;
    node->detached = false;
}

void mote_node_set_position(MoteNode *node, uint32_t tick, const double position[3]) {
    bool first_placement = node->made_tick == tick && !node->placed;
    begin_change(node, tick);
    for (int i = 0; i < 3; i++) {
        node->local.position[i] = position[i];
        if (first_placement) node->previous.position[i] = position[i];
    }
    node->placed = true;
    touch(node, tick, !first_placement);
}

void mote_node_set_rotation(MoteNode *node, uint32_t tick, const double rotation[4]) {
    begin_change(node, tick);
    for (int i = 0; i < 4; i++) node->local.rotation[i] = (float)rotation[i];
    if (node->made_tick == tick) glm_quat_copy(node->local.rotation, node->previous.rotation);
    touch(node, tick, node->made_tick != tick);
}

void mote_node_set_scale(MoteNode *node, uint32_t tick, const double scale[3]) {
    begin_change(node, tick);
    for (int i = 0; i < 3; i++) node->local.scale[i] = (float)scale[i];
    if (node->made_tick == tick) glm_vec3_copy(node->local.scale, node->previous.scale);
    touch(node, tick, node->made_tick != tick);
}

void mote_node_jump(MoteNode *node, uint32_t tick) {
    node->jumped_tick = tick;
    touch(node, tick, false);
}

void mote_node_teleport(MoteNode *node, uint32_t tick, const double position[3]) {
    mote_node_set_position(node, tick, position);
    mote_node_jump(node, tick);
}

static int height_of(const MoteNode *node) {
    int below = 0;
    for (const MoteNode *child = node->first_child; child; child = child->next_sibling) {
        int height = height_of(child);
        below = MOTE_MAX(below, height);
    }
    return below + 1;
}

static bool is_under(const MoteNode *node, const MoteNode *ancestor) {
    while (node && node != ancestor && ancestor->first_child) node = node->parent;
    return node == ancestor;
}

static MoteStatus check_parent(const MoteNode *node, MoteNode *parent) {
    if (!parent) return MOTE_OK;
    if (is_under(parent, node)) return MOTE_FAIL(MOTE_BAD_ARGUMENT, "a node cannot be its own ancestor");
    if (parent->stale) mote_node_refresh(parent);
    if ((int)parent->depth + height_of(node) <= MOTE_MAX_NODE_DEPTH) return MOTE_OK;
    return MOTE_FAIL(MOTE_BAD_ARGUMENT, "nodes can nest at most %d deep", MOTE_MAX_NODE_DEPTH);
}

static void relink(MoteNode *node, MoteNode *parent) {
    if (node->next_sibling) node->next_sibling->previous_sibling = node->previous_sibling;
    if (node->previous_sibling) {
        node->previous_sibling->next_sibling = node->next_sibling;
    } else if (node->parent) {
        node->parent->first_child = node->next_sibling;
    }
    node->parent = parent;
    node->previous_sibling = NULL;
    node->next_sibling = parent ? parent->first_child : NULL;
    if (node->next_sibling) node->next_sibling->previous_sibling = node;
    if (parent) parent->first_child = node;
}

static void detach(MoteNode *node, uint32_t tick) {
    node->offset = node->local;
    node->local = mote_pose_flatten(*mote_node_pose(node));
    node->detached = true;
    relink(node, NULL);
    mote_node_jump(node, tick);
}

MoteStatus mote_node_set_parent(MoteNode *node, uint32_t tick, MoteNode *parent) {
    if (parent == node->parent) return MOTE_OK;
    if (!parent) {
        detach(node, tick);
        return MOTE_OK;
    }
    MOTE_TRY(check_parent(node, parent));
    if (node->detached) node->local = node->offset;
    node->detached = false;
    relink(node, parent);
    mote_node_jump(node, tick);
    return MOTE_OK;
}

MoteStatus mote_node_init(MoteNode *node, uint32_t tick, MotePlacement placement) {
    *node = (MoteNode){.stale = true, .made_tick = tick, .local = MOTE_IDENTITY_TRANSFORM};
    MOTE_TRY(check_parent(node, placement.parent));
    relink(node, placement.parent);
    /* It was not there for the part of the path that its parent has already taken. */
    if (placement.parent && mote_node_is_moving(placement.parent, tick)) node->jumped_tick = tick;
    if (placement.position) mote_node_set_position(node, tick, placement.position);
    if (placement.rotation) mote_node_set_rotation(node, tick, placement.rotation);
    if (placement.scale) mote_node_set_scale(node, tick, placement.scale);
    return MOTE_OK;
}

void mote_node_finish(MoteNode *node, uint32_t tick) {
    while (node->first_child) detach(node->first_child, tick);
    relink(node, NULL);
    free(node->samples);
    node->samples = NULL;
}

void mote_node_refresh(MoteNode *node) {
    node->pose = mote_pose_compose(node->parent ? mote_node_pose(node->parent) : NULL, node->local);
    node->frame = mote_pose_frame(&node->pose);
    node->scales[0] = mote_pose_scale(&node->pose, 3);
    node->scales[1] = mote_pose_scale(&node->pose, 2);
    node->depth = node->parent ? node->parent->depth + 1 : 1;
    node->latest_jump = MOTE_MAX(node->jumped_tick, node->parent ? node->parent->latest_jump : 0);
    node->path.tick = 0;
    node->stale = false;
}
/* NOLINTEND(misc-no-recursion) */
