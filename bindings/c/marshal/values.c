#include "bindings/c/marshal/values.h"

#include <math.h>
#include <string.h>

#include "bindings/c/marshal/structs.h"

/* Also what stops a table that holds itself. */
enum { DEEPEST = 16 };

/* The entries of a flattened value. */
enum { FLAT_TYPE = 1, FLAT_NAME, FLAT_CONTENT };

MoteValue mote_number(const char *name, double number) { return (MoteValue){name, MOTE_TYPE_NUMBER, {number}}; }

MoteValue mote_boolean(const char *name, bool boolean) {
    return (MoteValue){name, MOTE_TYPE_BOOLEAN, {.boolean = boolean}};
}

MoteValue mote_string(const char *name, const char *string) {
    return (MoteValue){name, MOTE_TYPE_STRING, {.string = string}};
}

MoteValue mote_vector(const char *name, double x, double y, double z) {
    return (MoteValue){name, MOTE_TYPE_VECTOR, {.vector = {x, y, z}}};
}

MoteValue mote_color(const char *name, double r, double g, double b, double a) {
    return (MoteValue){name, MOTE_TYPE_COLOR, {.color = {r, g, b, a}}};
}

MoteValue mote_rotation(const char *name, MoteQuaternion rotation) {
    return (MoteValue){name, MOTE_TYPE_ROTATION, {.rotation = rotation}};
}

MoteValue mote_table(const char *name, MoteValues table) {
    return (MoteValue){name, MOTE_TYPE_TABLE, {.table = table}};
}

MoteValue mote_mesh(const char *name, MoteMeshId mesh) { return (MoteValue){name, MOTE_TYPE_MESH, {.mesh = mesh}}; }

const MoteValue *mote_find_value(MoteValues values, const char *name, MoteValueType type) {
    for (size_t i = 0; name && values.items && i < values.count; i++) {
        const MoteValue *value = &values.items[i];
        if (value->type == type && value->name && strcmp(value->name, name) == 0) return value;
    }
    return NULL;
}

MoteQuaternion mote_axis_angle(MoteVector axis, double angle) {
    double length = sqrt(axis.x * axis.x + axis.y * axis.y + axis.z * axis.z);
    if (length == 0) return (MoteQuaternion){.w = 1};
    double scale = sin(angle / 2) / length;
    return (MoteQuaternion){axis.x * scale, axis.y * scale, axis.z * scale, cos(angle / 2)};
}

void push_number(lua_State *L, double number) {
    if (fabs(number) < 0x1p53 && number == floor(number)) {
        lua_pushinteger(L, (lua_Integer)number);
    } else {
        lua_pushnumber(L, number);
    }
}

void push_numbers(lua_State *L, const double *numbers, int count) {
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, numbers[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

/* A vector, a colour or a rotation, of the class that scripts have for it. */
static void push_made(lua_State *L, const Session *session, const MoteValue *value) {
    double numbers[4];
    memcpy(numbers, &value->as, sizeof numbers);
    int count = value->type == MOTE_TYPE_VECTOR ? 3 : 4;
    push_session_field(L, session, SESSION_VALUES);
    lua_rawgeti(L, -1, value->type);
    lua_remove(L, -2);
    for (int i = 0; i < count; i++) lua_pushnumber(L, numbers[i]);
    lua_call(L, count, 1);
}

/* An id names a handle, which holds the mesh. */
static void push_mesh(lua_State *L, const Session *session, MoteMeshId mesh) {
    push_object(L, session, "mesh", mesh.bits);
    if (mesh.bits == 0) return;
    lua_getfield(L, -1, "mesh");
    lua_remove(L, -2);
}

static void push_table(lua_State *L, const Session *session, MoteValues values, int depth);

/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST bounds it. */
static void push_nested(lua_State *L, const Session *session, const MoteValue *value, int depth) {
    const char *name = value->name ? value->name : "an entry";
    switch (value->type) {
    case MOTE_TYPE_NUMBER:
        push_number(L, value->as.number);
        break;
    case MOTE_TYPE_BOOLEAN:
        lua_pushboolean(L, value->as.boolean);
        break;
    case MOTE_TYPE_STRING:
        if (!value->as.string) refuse(L, MOTE_ERROR_NULL_POINTER, "%s is a null string", name);
        lua_pushstring(L, value->as.string);
        break;
    case MOTE_TYPE_VECTOR:
    case MOTE_TYPE_COLOR:
    case MOTE_TYPE_ROTATION:
        push_made(L, session, value);
        break;
    case MOTE_TYPE_TABLE:
        push_table(L, session, value->as.table, depth + 1);
        break;
    case MOTE_TYPE_MESH:
        push_mesh(L, session, value->as.mesh);
        break;
    default:
        refuse(L, MOTE_ERROR_BAD_ARGUMENT, "%s has no type: make it with mote_number, or the like", name);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void push_table(lua_State *L, const Session *session, MoteValues values, int depth) {
    if (depth > DEEPEST) refuse(L, MOTE_ERROR_BAD_ARGUMENT, "tables may nest %d deep", DEEPEST);
    if (values.count > 0 && !values.items) refuse(L, MOTE_ERROR_NULL_POINTER, "the values have a count, but no items");
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_newtable(L);
    lua_Integer listed = 0;
    for (size_t i = 0; i < values.count; i++) {
        push_nested(L, session, &values.items[i], depth);
        if (values.items[i].name) {
            lua_setfield(L, -2, values.items[i].name);
        } else {
            lua_rawseti(L, -2, ++listed);
        }
    }
}

void push_value(lua_State *L, const Session *session, const MoteValue *value) { push_nested(L, session, value, 0); }

void push_values(lua_State *L, const Session *session, MoteValues values) { push_table(L, session, values, 1); }

static double number_named(lua_State *L, int index, const char *name) {
    lua_getfield(L, index, name);
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

MoteVector to_vector(lua_State *L, int index) {
    return (MoteVector){number_named(L, index, "x"), number_named(L, index, "y"), number_named(L, index, "z")};
}

MoteColor to_color(lua_State *L, int index) {
    return (MoteColor){number_named(L, index, "r"), number_named(L, index, "g"), number_named(L, index, "b"),
                       number_named(L, index, "a")};
}

MoteQuaternion to_quaternion(lua_State *L, int index) {
    MoteVector axis = to_vector(L, index);
    return (MoteQuaternion){axis.x, axis.y, axis.z, number_named(L, index, "w")};
}

/* NOLINTNEXTLINE(misc-no-recursion): `flatten` bounds it. */
MoteValue to_value(lua_State *L, int index, int holder) {
    int top = lua_gettop(L);
    index = lua_absindex(L, index);
    holder = lua_absindex(L, holder);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    for (int entry = FLAT_TYPE; entry <= FLAT_CONTENT; entry++) lua_rawgeti(L, index, entry);
    MoteValue value = {.name = lua_tostring(L, top + FLAT_NAME), .type = (MoteValueType)lua_tointeger(L, top + 1)};
    if (value.type == MOTE_TYPE_BOOLEAN) {
        value.as.boolean = lua_toboolean(L, -1);
    } else if (value.type == MOTE_TYPE_STRING) {
        value.as.string = lua_tostring(L, -1);
    } else if (value.type == MOTE_TYPE_TABLE) {
        value.as.table = to_values(L, -1, holder);
    } else {
        double numbers[4];
        for (int i = 0; i < 4; i++) {
            lua_rawgeti(L, index, FLAT_CONTENT + i);
            numbers[i] = lua_tonumber(L, -1);
        }
        memcpy(&value.as, numbers, sizeof numbers);
    }
    lua_settop(L, top);
    return value;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
MoteValues to_values(lua_State *L, int index, int holder) {
    index = lua_absindex(L, index);
    holder = lua_absindex(L, holder);
    size_t count = lua_rawlen(L, index);
    MoteValue *items = hold_memory(L, holder, count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        items[i] = to_value(L, -1, holder);
        lua_pop(L, 1);
    }
    return (MoteValues){items, count};
}
