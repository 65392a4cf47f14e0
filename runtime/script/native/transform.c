/* The one check of a position, a rotation or a scale, and the methods that set those. Games call the methods for many
 * objects in every frame, so they are C from end to end, and make no garbage. */
#include "runtime/script/native/binding.h"

typedef enum Part { POSITION, ROTATION, SCALE } Part;

static const char *const PART_NAMES[] = {[POSITION] = "position", [ROTATION] = "rotation", [SCALE] = "scale", NULL};

/* Whole metres, and the difference between any two positions, must fit 32 bits. */
static const double FARTHEST = 1e9;

/* A rotation is normalized, so its limit is only that of any number. */
static const double LARGEST = 1e15;

typedef struct Checked {
    double numbers[4];
    const char
        *wanted;   /* after a failure, what the value on top of the stack should have been; null for a zero rotation */
    int component; /* which one that value is, from 1, or 0 for the whole */
} Checked;

static bool has_key_x(lua_State *L, int table) {
    lua_pushliteral(L, "x");
    bool found = lua_rawget(L, table) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

/* Each of these two pushes four components, and returns how many the table has, or 0 if it has a gap or another key. */
static int push_named(lua_State *L, int table) {
    static const char *const axes[] = {"x", "y", "z", "w"};
    int count = 0, last = 0;
    for (int i = 0; i < 4; i++) {
        if (lua_getfield(L, table, axes[i]) == LUA_TNIL) continue;
        count++;
        last = i + 1;
    }
    return count == last ? count : 0;
}

static int push_listed(lua_State *L, int table) {
    lua_Integer count = 0, last = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1), count++) {
        lua_Integer key = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        last = key < 1 ? LUA_MAXINTEGER : MOTE_MAX(last, key);
    }
    for (int i = 1; i <= 4; i++) lua_rawgeti(L, table, i);
    return count == last && count <= 4 ? (int)count : 0;
}

static int push_components(lua_State *L, int index, Part part) {
    if (part == SCALE && lua_type(L, index) == LUA_TNUMBER) {
        for (int i = 0; i < 4; i++) lua_pushvalue(L, index);
        return 3;
    }
    if (!lua_istable(L, index)) return 0;
    bool is_list = lua_rawgeti(L, index, 1) != LUA_TNIL;
    lua_pop(L, 1);
    return is_list || !has_key_x(L, index) ? push_listed(L, index) : push_named(L, index);
}

static bool refuse(lua_State *L, int index, const char *wanted, Checked *checked) {
    lua_pushvalue(L, index);
    checked->wanted = wanted;
    return false;
}

static bool check_component(lua_State *L, int index, Part part, Checked *checked) {
    double number = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
    double most = part == ROTATION ? LARGEST : FARTHEST;
    if (isnan(number)) return refuse(L, index, "a number", checked);
    if (number > most) return refuse(L, index, part == ROTATION ? "at most 1e+15" : "at most 1e+09", checked);
    if (number < -most) return refuse(L, index, part == ROTATION ? "at least -1e+15" : "at least -1e+09", checked);
    return true;
}

static bool normalize(double quaternion[4]) {
    double sum = 0;
    for (int i = 0; i < 4; i++) sum += quaternion[i] * quaternion[i];
    for (int i = 0; i < 4 && sum > 0; i++) quaternion[i] /= sqrt(sum);
    return sum > 0;
}

/* It leaves values on the stack. */
static bool check_part(lua_State *L, int index, Part part, Checked *checked) {
    static const char *const shapes[] = {
        [POSITION] = "a vector { x, y, z }",
        [ROTATION] = "a rotation, from mote.rotation(axis, angle)",
        [SCALE] = "a number or a vector { x, y, z }",
    };
    *checked = (Checked){0};
    int first = lua_gettop(L) + 1, count = push_components(L, index, part);
    if (part == ROTATION ? count != 4 : count != 2 && count != 3) return refuse(L, index, shapes[part], checked);
    for (int i = 0; i < count; i++) {
        checked->component = part == ROTATION ? 0 : i + 1;
        if (!check_component(L, first + i, part, checked)) return false;
        checked->numbers[i] = lua_tonumber(L, first + i);
    }
    if (part == SCALE && count == 2) checked->numbers[2] = fmax(fabs(checked->numbers[0]), fabs(checked->numbers[1]));
    return part != ROTATION || normalize(checked->numbers);
}

/* check_transform(part, value) returns a list of numbers, or else nil and what a Checked says of the failure. */
static int check_transform(lua_State *L) {
    Part part = (Part)luaL_checkoption(L, 1, NULL, PART_NAMES);
    Checked checked;
    lua_settop(L, 2);
    if (!check_part(L, 2, part, &checked)) {
        lua_pushnil(L);
        lua_pushstring(L, checked.wanted);
        lua_pushvalue(L, -3);
        lua_pushinteger(L, checked.component);
        return 4;
    }
    int count = part == ROTATION ? 4 : 3;
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, checked.numbers[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

typedef struct Method {
    const char *name;
    Part part;
    void (*set)(MoteNode *node, uint32_t tick, const double *numbers);
} Method;

static const Method METHODS[] = {
    {"set_position", POSITION, mote_node_set_position},
    {"set_rotation", ROTATION, mote_node_set_rotation},
    {"set_scale", SCALE, mote_node_set_scale},
    {"teleport", POSITION, mote_node_teleport},
};

/* A method's upvalues. The first three are the arguments of `add_transform_methods`. */
enum { CLASS = 1, NOUN, REFUSE, METHOD };

/* Tells the record of what mods have set on an instance, as its other methods do. */
static int note_change(lua_State *L, int changes, const Method *method) {
    lua_getfield(L, changes, "note");
    lua_pushvalue(L, changes);
    lua_pushstring(L, method->name);
    lua_pushvalue(L, 2);
    lua_call(L, 3, 0);
    return 0;
}

static int call_method(lua_State *L) {
    const Method *method = lua_touserdata(L, lua_upvalueindex(METHOD));
    const char *noun = lua_tostring(L, lua_upvalueindex(NOUN));
    lua_settop(L, 2);
    if (!lua_getmetatable(L, 1) || !lua_rawequal(L, -1, lua_upvalueindex(CLASS))) {
        return raise_message(
            L, lua_pushfstring(L, "call %s with a colon, as in %s:%s(...)", method->name, noun, method->name));
    }
    Checked checked;
    bool is_sound = check_part(L, 2, method->part, &checked);

    lua_pushliteral(L, "_changes");
    int changes = lua_rawget(L, 1) == LUA_TNIL ? 0 : lua_gettop(L);
    lua_getfield(L, 1, "_handle");
    lua_getfield(L, 1, "_core");
    lua_replace(L, 1);
    MoteWorld *world = check_world(L);
    MoteNode *node = find_node(L, world, -1);
    if (!node) return raise_message(L, lua_pushfstring(L, "this %s has been destroyed", noun));
    if (!is_sound) {
        lua_pushvalue(L, lua_upvalueindex(REFUSE));
        lua_pushstring(L, method->name);
        lua_pushstring(L, PART_NAMES[method->part]);
        lua_pushvalue(L, 2);
        lua_call(L, 3, 0);
        return 0;
    }
    method->set(node, world->tick, checked.numbers);
    world->rows_stale = true;
    return changes ? note_change(L, changes, method) : 0;
}

/* add_transform_methods(class, noun, refuse). Each object of the class has a `_core` and a `_handle`. For a value that
 * fails the check, `refuse(method, part, value)` raises the error. */
static int add_transform_methods(lua_State *L) {
    for (size_t i = 0; i < MOTE_COUNT(METHODS); i++) {
        for (int argument = CLASS; argument <= REFUSE; argument++) lua_pushvalue(L, argument);
        lua_pushlightuserdata(L, (void *)&METHODS[i]);
        lua_pushcclosure(L, call_method, METHOD);
        lua_setfield(L, CLASS, METHODS[i].name);
    }
    return 0;
}

void open_transforms(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"check_transform", check_transform}, {"add_transform_methods", add_transform_methods}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    lua_pushnumber(L, FARTHEST);
    lua_setfield(L, -2, "farthest");
}
