/* The events that are due in this update. One that Lua holds is a copy, whose vectors are made when they are read. */
#include "runtime/script/native/binding.h"

#define EVENT_TYPE "mote.event"

enum { FIELD_FX = 1, FIELD_NAME, FIELD_POSITION, FIELD_VELOCITY, FIELD_NORMAL, FIELD_VALUE, FIELD_ID, FIELD_END };
static const char *const FIELD_NAMES[FIELD_END] = {"", "fx", "name", "position", "velocity", "normal", "value", "id"};

/* With one user value, the list of its `fx` and `name`, this is small enough for malloc's fast bins. */
typedef struct HeldEvent {
    double position[3];
    vec3 velocity, normal;
    float value;
    uint32_t id;
} HeldEvent;

static HeldEvent hold(const MoteEvent *event) {
    HeldEvent held = {.value = event->value, .id = event->id};
    memcpy(held.position, event->position, sizeof held.position);
    memcpy(held.velocity, event->velocity, sizeof held.velocity);
    memcpy(held.normal, event->normal, sizeof held.normal);
    return held;
}

enum { UPVALUE_FIELDS = 1, UPVALUE_VECTOR, UPVALUE_X, UPVALUE_Y, UPVALUE_Z };

/* The keys are upvalues, since a C string would be looked up for each of thousands of vectors in an update. */
static void push_vector(lua_State *L, double x, double y, double z) {
    const double axes[] = {x, y, z};
    lua_createtable(L, 0, 3);
    for (int axis = 0; axis < 3; axis++) {
        lua_pushvalue(L, lua_upvalueindex(UPVALUE_X + axis));
        lua_pushnumber(L, axes[axis]);
        lua_rawset(L, -3);
    }
    lua_pushvalue(L, lua_upvalueindex(UPVALUE_VECTOR));
    lua_setmetatable(L, -2);
}

/* The metatable is locked, so only an event comes here. */
static int event_index(lua_State *L) {
    const HeldEvent *event = lua_touserdata(L, 1);
    lua_rawget(L, lua_upvalueindex(UPVALUE_FIELDS));
    int field = (int)lua_tointeger(L, -1);
    switch (field) {
    case FIELD_FX:
    case FIELD_NAME:
        lua_getiuservalue(L, 1, 1);
        lua_geti(L, -1, field);
        return 1;
    case FIELD_POSITION:
        push_vector(L, event->position[0], event->position[1], event->position[2]);
        return 1;
    case FIELD_VELOCITY:
        push_vector(L, event->velocity[0], event->velocity[1], event->velocity[2]);
        return 1;
    case FIELD_NORMAL:
        push_vector(L, event->normal[0], event->normal[1], event->normal[2]);
        return 1;
    case FIELD_VALUE:
        lua_pushnumber(L, event->value);
        return 1;
    case FIELD_ID:
        lua_pushinteger(L, event->id);
        return 1;
    default:
        return 0;
    }
}

static int event_assign(lua_State *L) {
    return raise_message(L, "an event cannot be changed: other listeners share it");
}

/* Takes the metatable of vectors, and gives that of events. */
static int event_class(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_newtable(L);
    lua_newtable(L);
    for (int field = FIELD_FX; field < FIELD_END; field++) {
        lua_pushinteger(L, field);
        lua_setfield(L, -2, FIELD_NAMES[field]);
    }
    lua_pushvalue(L, 1);
    lua_pushliteral(L, "x");
    lua_pushliteral(L, "y");
    lua_pushliteral(L, "z");
    lua_pushcclosure(L, event_index, UPVALUE_Z);
    lua_setfield(L, -2, "__index");
    lua_pushcfunction(L, event_assign);
    lua_setfield(L, -2, "__newindex");
    lua_pushliteral(L, EVENT_TYPE);
    lua_setfield(L, -2, "__name");
    lua_pushliteral(L, EVENT_TYPE);
    lua_setfield(L, -2, "__metatable");
    return 1;
}

static const MoteEvent *due_event(lua_State *L, const MoteEvents *events) {
    lua_Integer index = luaL_checkinteger(L, 2);
    return index >= 1 && index <= events->due ? &events->queue.items[index - 1] : NULL;
}

/* The instance and the name of an event, and the index of the last that follows it with the same. */
static int world_event_sequence(lua_State *L) {
    const MoteEvents *events = &check_world(L)->events;
    const MoteEvent *first = due_event(L, events);
    if (!first) return 0;
    const MoteEvent *end = first + 1;
    while (end != events->queue.items + events->due && end->name == first->name &&
           memcmp(&end->instance, &first->instance, sizeof end->instance) == 0)
        end++;
    push_instance(L, first->instance);
    lua_pushinteger(L, first->name);
    lua_pushinteger(L, end - events->queue.items);
    return 3;
}

/* The arguments that name a run: after the world, its last index, `{ fx, name }`, and the metatable of events. */
enum { RUN_WORLD = 1, RUN_LAST, RUN_SOURCE, RUN_CLASS, RUN_INDEX, RUN_LISTENER };

/* A listener may have destroyed or restored the world since the last, and that ends the run. */
static bool push_event(lua_State *L, lua_Integer index, lua_Integer last) {
    const MoteWorld *world = *(MoteWorld **)lua_touserdata(L, RUN_WORLD);
    if (!world || index < 1 || index > world->events.due || index > last) return false;
    const MoteEvent *event = &world->events.queue.items[index - 1];
    HeldEvent held = hold(event);
    *(HeldEvent *)lua_newuserdatauv(L, sizeof held, 1) = held;
    lua_pushvalue(L, RUN_CLASS);
    lua_setmetatable(L, -2);
    lua_pushvalue(L, RUN_SOURCE);
    lua_setiuservalue(L, -2, 1);
    return true;
}

static int world_event(lua_State *L) {
    luaL_checkudata(L, RUN_WORLD, WORLD_TYPE);
    return push_event(L, luaL_checkinteger(L, RUN_INDEX), luaL_checkinteger(L, RUN_LAST));
}

/* Gives a listener a run's events from one on, until it is cancelled. The guard would slow a loop in Lua. */
static int world_feed(lua_State *L) {
    luaL_checkudata(L, RUN_WORLD, WORLD_TYPE);
    luaL_checktype(L, RUN_LISTENER, LUA_TTABLE);
    lua_settop(L, RUN_LISTENER);
    lua_pushliteral(L, "_f");
    lua_Integer last = luaL_checkinteger(L, RUN_LAST);
    MoteWorld *const *world = lua_touserdata(L, RUN_WORLD);
    if (*world) (*world)->events.ends_feed = false;
    for (lua_Integer index = luaL_checkinteger(L, RUN_INDEX); *world && !(*world)->events.ends_feed; index++) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, RUN_LISTENER) == LUA_TNIL || !push_event(L, index, last)) return 0;
        (*world)->events.fed = (uint32_t)index;
        lua_call(L, 1, 0);
    }
    return 0;
}

/* A `feed` that is under way ends when its listener returns. */
static int world_end_feed(lua_State *L) {
    check_world(L)->events.ends_feed = true;
    return 0;
}

/* The event that `feed` is at, or was at when its listener raised. */
static int world_event_fed(lua_State *L) {
    lua_pushinteger(L, check_world(L)->events.fed);
    return 1;
}

const luaL_Reg event_methods[] = {{"event_sequence", world_event_sequence},
                                  {"event", world_event},
                                  {"feed", world_feed},
                                  {"end_feed", world_end_feed},
                                  {"event_fed", world_event_fed},
                                  {NULL, NULL}};

void open_events(lua_State *L) {
    lua_pushcfunction(L, event_class);
    lua_setfield(L, -2, "event_class");
}
