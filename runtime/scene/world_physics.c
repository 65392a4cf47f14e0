#include "runtime/scene/world_physics.h"

#include "runtime/gpu/gl/stream.h"
#include "runtime/scene/node_path.h"

typedef struct WorldPhysics Block;

struct MoteWorldPhysics {
    MoteHandles handles;
    MOTE_ARRAY(MoteSurrounding *) lists[MOTE_PHYSICS_CATEGORY_COUNT]; /* oldest first; only so many can act */
    double path_to;                                                   /* at the end of the latest update */
    double pace;                                                      /* the seconds that a whole path takes */
    Block block;
    MoteSlice sent; /* null if the block has changed since */
};

MoteStatus mote_world_physics_add(MoteWorld *world, MotePhysicsCategory category, bool reads_depth, MoteNode *parent,
                                  MoteHandle *handle) {
    if (!world->world_physics) world->world_physics = calloc(1, sizeof *world->world_physics);
    MoteWorldPhysics *all = world->world_physics;
    if (!all) return MOTE_FAIL_MEMORY();
    MOTE_TRY(MOTE_RESERVE(all->lists[category], all->lists[category].count + 1));
    MoteSurrounding *made = malloc(sizeof *made);
    if (!made) return MOTE_FAIL_MEMORY();
    *made = (MoteSurrounding){.category = category, .reads_depth = reads_depth};
    MoteStatus status = mote_node_init(&made->node, world->tick, (MotePlacement){.parent = parent});
    if (status == MOTE_OK) status = mote_handles_add(&all->handles, made, handle);
    if (status != MOTE_OK) {
        mote_node_finish(&made->node, world->tick);
        free(made);
        return status;
    }
    all->lists[category].items[all->lists[category].count++] = made;
    world->depth_colliders += reads_depth;
    world->has_had_world_physics = true;
    return MOTE_OK;
}

MoteSurrounding *mote_world_physics_find(const MoteWorld *world, MoteHandle handle) {
    return world->world_physics ? mote_handles_find(&world->world_physics->handles, handle) : NULL;
}

void mote_world_physics_remove(MoteWorld *world, MoteHandle handle) {
    MoteWorldPhysics *all = world->world_physics;
    MoteSurrounding *gone = mote_world_physics_find(world, handle);
    MoteSurrounding **items = all->lists[gone->category].items;
    uint32_t birth_values = 0;
    for (uint32_t i = 0; i < all->lists[gone->category].count; i++) {
        if (items[i] != gone) items[birth_values++] = items[i];
    }
    all->lists[gone->category].count = birth_values;
    world->depth_colliders -= gone->reads_depth;
    mote_node_finish(&gone->node, world->tick);
    mote_handles_remove(&all->handles, handle);
    free(gone);
}

uint32_t mote_world_physics_count(const MoteWorld *world) {
    return world->world_physics ? world->world_physics->handles.count : 0;
}

bool mote_world_physics_any(const MoteWorld *world) { return mote_world_physics_count(world) > 0; }

bool mote_world_has_colliders(const MoteWorld *world) {
    return world->world_physics && world->world_physics->lists[MOTE_COLLIDER].count > 0;
}

void mote_world_physics_advance(MoteWorld *world, double seconds, double path_from, double path_to) {
    MoteWorldPhysics *all = world->world_physics;
    if (world->has_had_world_physics) world->world_physics_clock += seconds;
    if (!all) return;
    all->path_to = path_to;
    all->pace = path_to > path_from ? seconds / (path_to - path_from) : 0;
}

static void write_block(MoteWorldPhysics *all, void *part, const void *data, size_t bytes) {
    if (memcmp(part, data, bytes) == 0) return;
    memcpy(part, data, bytes);
    all->sent = (MoteSlice){0};
}

/* Lists those that act, and returns how many they are. */
static uint32_t choose(const MoteWorldPhysics *all, int category, MoteSurrounding *chosen[MOST_SURROUNDINGS]) {
    int64_t spare = MOST_SURROUNDINGS;
    for (uint32_t i = 0; i < all->lists[category].count; i++) spare -= !all->lists[category].items[i]->gives_way;
    uint32_t count = 0;
    for (uint32_t i = 0; i < all->lists[category].count && count < MOST_SURROUNDINGS; i++) {
        MoteSurrounding *each = all->lists[category].items[i];
        if (!each->gives_way || spare-- > 0) chosen[count++] = each;
    }
    return count;
}

MoteStatus mote_world_physics_bind(MoteWorld *world, double path_from, double path_to) {
    if (!world->world_physics) world->world_physics = calloc(1, sizeof *world->world_physics);
    MoteWorldPhysics *all = world->world_physics;
    if (!all) return MOTE_FAIL_MEMORY();
    Block *block = &all->block;
    for (int category = 0; category < MOTE_PHYSICS_CATEGORY_COUNT; category++) {
        MoteSurrounding *chosen[MOST_SURROUNDINGS];
        uint32_t count = choose(all, category, chosen);
        write_block(all, category == MOTE_FORCE ? &block->force_count : &block->collider_count, &count, sizeof count);
        for (uint32_t i = 0; i < count; i++) {
            MoteSurrounding *each = chosen[i];
            Surrounding item = {.before = mote_node_frame_along(&each->node, world->tick, path_from),
                                .now = mote_node_frame_along(&each->node, world->tick, path_to)};
            memcpy(item.values, each->values, sizeof item.values);
            write_block(all, category == MOTE_FORCE ? &block->forces[i] : &block->colliders[i], &item, sizeof item);
        }
    }
    /* Only forces read the clock, so colliders that hold still are not sent again. */
    if (block->force_count > 0) {
        double time = fmax(0, world->world_physics_clock - all->pace * (all->path_to - path_to));
        uint32_t seconds = (uint32_t)(int64_t)time;
        float fraction = (float)(time - floor(time));
        write_block(all, &block->seconds, &seconds, sizeof seconds);
        write_block(all, &block->fraction, &fraction, sizeof fraction);
    }
    if (!mote_slice_lasts(&world->gpu, all->sent))
        MOTE_TRY(mote_stream_send_uniforms(&world->gpu, block, sizeof *block, &all->sent));
    mote_slice_bind_uniforms(all->sent, UNIFORM_WORLD_PHYSICS);
    return MOTE_OK;
}

void mote_world_physics_free(MoteWorld *world) {
    MoteWorldPhysics *all = world->world_physics;
    if (!all) return;
    for (uint32_t i = 0; i < all->handles.slots.count; i++) {
        MoteSurrounding *each = all->handles.slots.items[i].object;
        if (each) mote_node_finish(&each->node, world->tick);
        free(each);
    }
    for (int category = 0; category < MOTE_PHYSICS_CATEGORY_COUNT; category++) MOTE_FREE(all->lists[category]);
    MOTE_FREE(all->handles.slots);
    free(all);
    world->world_physics = NULL;
}
