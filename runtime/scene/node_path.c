/* NOLINTBEGIN(misc-no-recursion): MOTE_MAX_NODE_DEPTH bounds each recursion here. */
#include "runtime/scene/node_path.h"

#include "runtime/base/array.h"

/* A pose is worked out from the top of a chain of up to this many moving nodes. Further down, it is a blend of two
 * samples. Each node keeps its samples for its descendants, so a long chain costs the same for each link. */
enum { SHORT_CHAIN = 8 };

/* Poses at the ends of MOTE_MAX_PIECES equal parts of a path. They are worked out when they are first needed. */
struct MotePathSamples {
    bool is_known[MOTE_MAX_PIECES];
    MotePose poses[MOTE_MAX_PIECES];
};

/* Turns in opposite directions cancel, so a rope that ripples is not taken to whirl. */
static void add_own_turn(MoteNode *node, MoteNodePath *path) {
    float angle = mote_transform_turn(node->previous, node->local);
    if (angle == 0) return;
    versor change;
    glm_quat_conjugate(node->previous.rotation, change);
    glm_quat_mul(node->local.rotation, change, change);
    vec3 axis = {change[0], change[1], change[2]};
    if (change[3] < 0) angle = -angle;
    if (node->parent) {
        glm_mat3_mulv(node->parent->pose.basis, axis, axis);
        if (glm_mat3_det(node->parent->pose.basis) < 0) angle = -angle;
    }
    glm_vec3_normalize(axis);
    glm_vec3_muladds(axis, angle, path->rotation);
    path->turn = fmaxf(path->turn, fmaxf(fabsf(angle), glm_vec3_norm(path->rotation)));
}

static void add_own_move(MoteNode *node, MoteNodePath *path) {
    MoteTransform *from = &node->previous;
    MoteTransform *to = &node->local;
    add_own_turn(node, path);
    path->bends |= !glm_vec4_eqv(from->rotation, to->rotation) || !glm_vec3_eqv(from->scale, to->scale);
    double moved[3];
    double turned[3];
    for (int i = 0; i < 3; i++) turned[i] = moved[i] = to->position[i] - from->position[i];
    if (node->parent) mote_pose_turn(mote_node_pose(node->parent), moved, turned);
    for (int i = 0; i < 3; i++) path->shift[i] += turned[i];
}

static const MoteNodePath *path_of(MoteNode *node, uint32_t tick) {
    static const MoteNodePath still;
    if (!node || !mote_node_is_moving(node, tick)) return &still;
    if (node->stale) mote_node_refresh(node);
    if (node->path.tick == tick) return &node->path;
    node->path = *path_of(node->parent, tick);
    node->path.tick = tick;
    node->path.links++;
    if (node->moved_tick == tick) add_own_move(node, &node->path);
    if (node->samples) memset(node->samples->is_known, 0, sizeof node->samples->is_known);
    return &node->path;
}

static MoteTransform local_along(const MoteNode *node, uint32_t tick, double along) {
    return node->moved_tick == tick ? mote_transform_mix(node->previous, node->local, along) : node->local;
}

static bool is_sampled(const MoteNodePath *path) { return path->bends && path->links > SHORT_CHAIN; }

/* With no memory to keep a sample in, it is worked out again each time. */
static MotePose sample(MoteNode *node, uint32_t tick, int number) {
    double along = (double)number / MOTE_MAX_PIECES;
    if (along >= 1 || !is_sampled(path_of(node, tick))) return mote_node_pose_along(node, tick, along);
    if (!node->samples) node->samples = calloc(1, sizeof *node->samples);
    if (node->samples && node->samples->is_known[number]) return node->samples->poses[number];
    MotePose above = sample(node->parent, tick, number);
    MotePose pose = mote_pose_compose(&above, local_along(node, tick, along));
    if (!node->samples) return pose;
    node->samples->is_known[number] = true;
    return node->samples->poses[number] = pose;
}

static MotePose between_samples(MoteNode *node, uint32_t tick, double along) {
    int stride = MOTE_MAX_PIECES;
    while (stride > 1 && node->path.turn * (float)stride > MOTE_PIECE_TURN * MOTE_MAX_PIECES) stride /= 2;
    double strides = fmax(along, 0) * MOTE_MAX_PIECES / stride;
    int first = (int)strides * stride;
    MotePose from = sample(node, tick, first);
    if (strides == floor(strides)) return from;
    MotePose to = sample(node, tick, first + stride);
    return mote_pose_mix(&from, &to, strides - floor(strides));
}

MotePose mote_node_pose_along(MoteNode *node, uint32_t tick, double along) {
    if (along >= 1 || !mote_node_is_moving(node, tick)) return *mote_node_pose(node);
    const MoteNodePath *path = path_of(node, tick);
    if (!path->bends) {
        MotePose pose = node->pose;
        for (int i = 0; i < 3; i++) pose.position[i] -= path->shift[i] * (1 - along);
        return pose;
    }
    if (is_sampled(path)) return between_samples(node, tick, along);
    if (!node->parent) return mote_pose_compose(NULL, local_along(node, tick, along));
    MotePose above = mote_node_pose_along(node->parent, tick, along);
    return mote_pose_compose(&above, local_along(node, tick, along));
}

float mote_node_turn(MoteNode *node, uint32_t tick) { return path_of(node, tick)->turn; }
/* NOLINTEND(misc-no-recursion) */
