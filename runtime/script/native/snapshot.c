/* The parts of a snapshot that the runtime writes, as strings. Lua links them. A node of any sort is named by its
 * address, which must be used at once. */
#include "runtime/scene/snapshot/snapshot.h"

#include "runtime/scene/snapshot/bounds.h"
#include "runtime/scene/snapshot/objects.h"
#include "runtime/scene/snapshot/particles.h"
#include "runtime/scene/world_physics.h"
#include "runtime/script/native/binding.h"
#include "runtime/script/native/call_site.h"

/* The world holds the bytes, since pushing them may raise. */
static MoteSerializer writer(lua_State *L) {
    MoteWorld *world = check_world(L);
    world->serialized.count = 0;
    return (MoteSerializer){.written = &world->serialized};
}

static int push_written(lua_State *L, MoteSerializer *serializer) {
    if (serializer->status == MOTE_OK) lua_pushlstring(L, serializer->written->items, serializer->written->count);
    MOTE_FREE(*serializer->written);
    raise_on_error(L, serializer->status);
    return 1;
}

static MoteSerializer reader(lua_State *L, int index) {
    size_t count = 0;
    const char *bytes = luaL_checklstring(L, index, &count);
    return mote_serializer_for_reading(bytes, count);
}

static void push_address(lua_State *L, MoteNode *node) {
    if (node) {
        lua_pushlightuserdata(L, node);
    } else {
        lua_pushnil(L);
    }
}

static MoteNode *check_address(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TLIGHTUSERDATA);
    return lua_touserdata(L, index);
}

static MoteEmitterBatch *check_batch(lua_State *L, const MoteEffect *effect) {
    lua_Integer index = luaL_checkinteger(L, 3);
    luaL_argcheck(L, index >= 0 && index < mote_emitter_batch_count(effect), 3, "no such emitter");
    return &effect->batches[index];
}

static MoteSavedBatchShape check_shape(lua_State *L, int index) {
    return (MoteSavedBatchShape){(uint32_t)number_field(L, index, "instances"),
                                 (uint32_t)number_field(L, index, "columns"), boolean_field(L, index, "stateless")};
}

static int node_address(lua_State *L) {
    push_address(L, check_node(L, 2));
    return 1;
}

static int emitter_address(lua_State *L) {
    const MoteInstance *instance = check_instance(L);
    push_address(L, check_batch(L, instance->effect)->emitters.items[instance->row].node);
    return 1;
}

static int surrounding_address(lua_State *L) {
    MoteSurrounding *surrounding = mote_world_physics_find(check_world(L), to_handle(L, 2));
    push_address(L, surrounding ? &surrounding->node : NULL);
    return 1;
}

static int list_effects(lua_State *L) {
    const MoteWorld *world = check_world(L);
    lua_createtable(L, (int)world->effects.count, 0);
    for (uint32_t i = 0; i < world->effects.count; i++) {
        push_handle(L, world->effects.items[i]->handle);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int list_free_rows(lua_State *L) {
    const MoteEffect *effect = check_effect(L);
    lua_createtable(L, (int)effect->free_rows.count, 0);
    for (uint32_t i = 0; i < effect->free_rows.count; i++) {
        lua_pushinteger(L, effect->free_rows.items[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int save_world(lua_State *L) {
    MoteWorld *world = enter_world(L);
    leave_gl(L, mote_world_prepare_to_save(world));
    MoteSerializer serializer = writer(L);
    mote_serialize_world(&serializer, world);
    return push_written(L, &serializer);
}

/* It also gives its parent. */
static int save_node(lua_State *L) {
    MoteNode *node = check_address(L, 2);
    MoteSerializer serializer = writer(L);
    mote_serialize_node(&serializer, node);
    push_written(L, &serializer);
    push_address(L, node->parent);
    return 2;
}

/* It also gives its row. */
static int save_instance(lua_State *L) {
    MoteInstance *instance = check_instance(L);
    MoteSerializer serializer = writer(L);
    mote_serialize_instance(&serializer, instance);
    push_written(L, &serializer);
    lua_pushinteger(L, instance->row);
    return 2;
}

static int save_bounds(lua_State *L) {
    MoteSavedBounds saved = mote_bounds_save(check_world(L), check_instance(L));
    MoteSerializer serializer = writer(L);
    mote_serialize_bounds(&serializer, &saved);
    return push_written(L, &serializer);
}

static int save_batch(lua_State *L) {
    MoteWorld *world = enter_world(L);
    MoteEffect *effect = check_effect(L);
    MoteEmitterBatch *batch = check_batch(L, effect);
    MoteSerializer serializer = writer(L);
    serializer.status = mote_emitter_batch_save(world, effect, batch, &serializer);
    mote_context_leave();
    return push_written(L, &serializer);
}

/* One of those that are not yet due, counted from 1, its instance, and the number of its name. */
static int save_event(lua_State *L) {
    MoteEvents *events = &check_world(L)->events;
    lua_Integer index = luaL_checkinteger(L, 2);
    if (index < 1 || index > events->queue.count - events->due) return 0;
    MoteEvent *event = &events->queue.items[events->due + index - 1];
    MoteSerializer serializer = writer(L);
    mote_serialize_event(&serializer, event);
    push_written(L, &serializer);
    push_instance(L, event->instance);
    lua_pushinteger(L, event->name);
    return 3;
}

static int push_failure(lua_State *L, MoteStatus status) {
    if (status == MOTE_OK) return 0;
    lua_pushstring(L, mote_failure());
    return 1;
}

/* Gives what is wrong with a part, if anything is. */
static int check_part(lua_State *L) {
    static const char *const kinds[] = {"world", "node", "instance", "event", "bounds", NULL};
    int kind = luaL_checkoption(L, 1, NULL, kinds);
    MoteSerializer serializer = reader(L, 2);
    if (kind == 0) mote_serialize_world(&serializer, &(MoteWorld){0});
    if (kind == 1) mote_serialize_node(&serializer, &(MoteNode){0});
    if (kind == 2) mote_serialize_instance(&serializer, &(MoteInstance){0});
    if (kind == 3) mote_serialize_event(&serializer, &(MoteEvent){0});
    if (kind == 4) mote_serialize_bounds(&serializer, &(MoteSavedBounds){0});
    return push_failure(L, mote_serializer_finish(&serializer));
}

/* The same, or nil and the GPU memory that it needs. */
static int check_batch_part(lua_State *L) {
    MoteSerializer serializer = reader(L, 1);
    double bytes = 0;
    if (push_failure(L, mote_emitter_batch_check(&serializer, check_shape(L, 2), &bytes))) return 1;
    lua_pushnil(L);
    lua_pushnumber(L, bytes);
    return 2;
}

static int checksum(lua_State *L) {
    size_t count = 0;
    const char *bytes = luaL_checklstring(L, 1, &count);
    size_t skipped = (size_t)luaL_checkinteger(L, 2);
    luaL_argcheck(L, skipped <= count, 2, "past the end");
    lua_pushinteger(L, (lua_Integer)mote_bytes_hash(bytes + skipped, count - skipped));
    return 1;
}

static int restore_world(lua_State *L) {
    MoteSerializer serializer = reader(L, 2);
    return leave_gl(L, mote_world_restore(enter_world(L), &serializer));
}

static int restore_node(lua_State *L) {
    MoteNode *node = check_address(L, 2);
    MoteSerializer serializer = reader(L, 3);
    mote_serialize_node(&serializer, node);
    mote_node_refresh(node);
    return raise_on_error(L, mote_serializer_finish(&serializer));
}

static int restore_rows(lua_State *L) {
    luaL_checktype(L, 3, LUA_TTABLE);
    uint32_t rows = (uint32_t)lua_rawlen(L, 3);
    uint32_t *order = lua_newuserdatauv(L, rows * sizeof *order, 0);
    for (uint32_t i = 0; i < rows; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 3, i + 1);
        order[i] = (uint32_t)lua_tointeger(L, -1);
    }
    return raise_on_error(L, mote_effect_lay_rows(check_world(L), check_effect(L), order, rows));
}

static int restore_instance(lua_State *L) {
    MoteInstance *instance = check_instance(L);
    MoteSerializer serializer = reader(L, 3);
    raise_on_error(L, mote_instance_restore(check_world(L), instance, &serializer));
    instance->was_finished &= !lua_toboolean(L, 4);
    return 0;
}

static int restore_bounds(lua_State *L) {
    MoteSerializer serializer = reader(L, 3);
    return raise_on_error(L, mote_bounds_restore(check_world(L), check_instance(L), &serializer));
}

static int restore_batch(lua_State *L) {
    MoteEffect *effect = check_effect(L);
    MoteEmitterBatch *batch = check_batch(L, effect);
    MoteSerializer serializer = reader(L, 4);
    MoteSavedBatchShape shape = check_shape(L, 5);
    return leave_gl(L, mote_emitter_batch_restore(enter_world(L), effect, batch, &serializer, shape));
}

/* Its instance may be gone. It gives that handle as events will have it, and the number of the event's name. */
static int restore_event(lua_State *L) {
    MoteSerializer serializer = reader(L, 3);
    MoteEvent event = {.instance = to_handle(L, 2)};
    mote_serialize_event(&serializer, &event);
    raise_on_error(L, mote_serializer_finish(&serializer));
    raise_on_error(L, mote_events_enqueue(check_world(L), event));
    push_instance(L, event.instance);
    lua_pushinteger(L, event.name);
    return 2;
}

const luaL_Reg snapshot_methods[] = {
    {"node_address", node_address},
    {"emitter_address", emitter_address},
    {"surrounding_address", surrounding_address},
    {"list_effects", list_effects},
    {"list_free_rows", list_free_rows},
    {"save_world", save_world},
    {"save_node", save_node},
    {"save_instance", save_instance},
    {"save_bounds", save_bounds},
    {"save_batch", save_batch},
    {"save_event", save_event},
    {"restore_world", restore_world},
    {"restore_node", restore_node},
    {"restore_rows", restore_rows},
    {"restore_instance", restore_instance},
    {"restore_bounds", restore_bounds},
    {"restore_batch", restore_batch},
    {"restore_event", restore_event},
    {NULL, NULL},
};

void open_snapshots(lua_State *L) {
    static const luaL_Reg functions[] = {{"check_part", check_part},
                                         {"check_batch", check_batch_part},
                                         {"checksum", checksum},
                                         {"call_site", call_site},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
