#include "runtime/scene/world_physics.h"

#include "runtime/gpu/gl/stream.h"

typedef struct Surroundings Block;

struct MoteSurroundings {
    MoteHandles handles;
    struct {
        MoteSurrounding *items[MOST_SURROUNDINGS]; /* oldest first */
        uint32_t count;
    } lists[MOTE_SORT_COUNT];
    double path_to; /* at the end of the latest update */
    double pace;    /* the seconds that a whole path takes */
    Block block;
    MoteSlice sent; /* null if the block has changed since */
};

MoteStatus mote_surroundings_add(MoteWorld *world, MoteSort sort, bool reads_depth, MoteNode *parent,
                                 MoteHandle *handle) {
    if (!world->surroundings) world->surroundings = calloc(1, sizeof *world->surroundings);
    MoteSurroundings *all = world->surroundings;
    if (!all) return MOTE_FAIL_MEMORY();
    if (all->lists[sort].count == MOST_SURROUNDINGS) {
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "a world can have at most %u %s of its own: destroy one first",
                         MOST_SURROUNDINGS, sort == MOTE_FORCE ? "forces" : "colliders");
    }
    MoteSurrounding *made = malloc(sizeof *made);
    if (!made) return MOTE_FAIL_MEMORY();
    *made = (MoteSurrounding){.sort = sort, .reads_depth = reads_depth};
    MoteStatus status = mote_node_init(&made->node, world->tick, (MotePlacement){.parent = parent});
    if (status == MOTE_OK) status = mote_handles_add(&all->handles, made, handle);
    if (status != MOTE_OK) {
        mote_node_finish(&made->node, world->tick);
        free(made);
        return status;
    }
    all->lists[sort].items[all->lists[sort].count++] = made;
    world->depth_colliders += reads_depth;
    world->has_been_surrounded = true;
    return MOTE_OK;
}

MoteSurrounding *mote_surroundings_find(const MoteWorld *world, MoteHandle handle) {
    return world->surroundings ? mote_handles_find(&world->surroundings->handles, handle) : NULL;
}

void mote_surroundings_remove(MoteWorld *world, MoteHandle handle) {
    MoteSurroundings *all = world->surroundings;
    MoteSurrounding *gone = mote_surroundings_find(world, handle);
    MoteSurrounding **items = all->lists[gone->sort].items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < all->lists[gone->sort].count; i++) {
        if (items[i] != gone) items[kept++] = items[i];
    }
    all->lists[gone->sort].count = kept;
    world->depth_colliders -= gone->reads_depth;
    mote_node_finish(&gone->node, world->tick);
    mote_handles_remove(&all->handles, handle);
    free(gone);
}

bool mote_surroundings_any(const MoteWorld *world) {
    return world->surroundings && world->surroundings->handles.count > 0;
}

void mote_surroundings_advance(MoteWorld *world, double seconds, double path_from, double path_to) {
    MoteSurroundings *all = world->surroundings;
    if (world->has_been_surrounded) world->surrounded_clock += seconds;
    if (!all) return;
    all->path_to = path_to;
    all->pace = path_to > path_from ? seconds / (path_to - path_from) : 0;
}

static void write_block(MoteSurroundings *all, void *part, const void *data, size_t bytes) {
    if (memcmp(part, data, bytes) == 0) return;
    memcpy(part, data, bytes);
    all->sent = (MoteSlice){0};
}

MoteStatus mote_surroundings_bind(MoteWorld *world, double path_from, double path_to) {
    MoteSurroundings *all = world->surroundings;
    Block *block = &all->block;
    for (int sort = 0; sort < MOTE_SORT_COUNT; sort++) {
        uint32_t count = all->lists[sort].count;
        write_block(all, sort == MOTE_FORCE ? &block->force_count : &block->collider_count, &count, sizeof count);
        for (uint32_t i = 0; i < count; i++) {
            MoteSurrounding *each = all->lists[sort].items[i];
            Surrounding item = {.before = mote_node_frame_along(&each->node, world->tick, path_from),
                                .now = mote_node_frame_along(&each->node, world->tick, path_to)};
            memcpy(item.values, each->values, sizeof item.values);
            write_block(all, sort == MOTE_FORCE ? &block->forces[i] : &block->colliders[i], &item, sizeof item);
        }
    }
    /* Only forces read the clock, so colliders that hold still are not sent again. */
    if (block->force_count > 0) {
        double time = fmax(0, world->surrounded_clock - all->pace * (all->path_to - path_to));
        uint32_t seconds = (uint32_t)(int64_t)time;
        float fraction = (float)(time - floor(time));
        write_block(all, &block->seconds, &seconds, sizeof seconds);
        write_block(all, &block->fraction, &fraction, sizeof fraction);
    }
    if (!mote_slice_lasts(&world->gpu, all->sent))
        MOTE_TRY(mote_stream_send(&world->gpu, block, sizeof *block, &all->sent));
    mote_slice_bind(all->sent, GL_UNIFORM_BUFFER, UNIFORM_SURROUNDINGS);
    return MOTE_OK;
}

void mote_surroundings_free(MoteWorld *world) {
    MoteSurroundings *all = world->surroundings;
    if (!all) return;
    for (uint32_t i = 0; i < all->handles.slots.count; i++) {
        MoteSurrounding *each = all->handles.slots.items[i].object;
        if (each) mote_node_finish(&each->node, world->tick);
        free(each);
    }
    MOTE_FREE(all->handles.slots);
    free(all);
    world->surroundings = NULL;
}
