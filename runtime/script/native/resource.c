#include "runtime/script/native/resource.h"

MoteResource *push_resource(lua_State *L) {
    MoteResource *resource = lua_newuserdatauv(L, sizeof *resource, 0);
    *resource = (MoteResource){0};
    luaL_setmetatable(L, RESOURCE_TYPE);
    return resource;
}

int finish_resource(lua_State *L, MoteStatus status) {
    MoteResource *resource = check_resource(L, -1);
    if (status == MOTE_OK) {
        note_outside_memory(L, resource->texels * MOTE_TEXEL_FLOATS * sizeof(float));
        return 1;
    }
    mote_resource_free(resource);
    lua_pushnil(L);
    lua_pushstring(L, mote_failure());
    return 2;
}

static int grid_new(lua_State *L) {
    double size[3];
    check_numbers(L, 1, size, 3);
    uint32_t channels = lua_toboolean(L, 4) ? 3 : 1;
    return finish_resource(L, mote_grid_create(push_resource(L), size, channels));
}

static int resource_copy(lua_State *L) {
    const MoteResource *original = check_resource(L, 1);
    return finish_resource(L, mote_resource_copy(push_resource(L), original));
}

static int resource_finalize(lua_State *L) {
    mote_resource_free(check_resource(L, 1));
    return 0;
}

static int resource_size(lua_State *L) {
    for (int axis = 0; axis < 3; axis++) lua_pushinteger(L, check_resource(L, 1)->size[axis]);
    return 3;
}

static int resource_bounds(lua_State *L) {
    const MoteResource *resource = check_resource(L, 1);
    for (int axis = 0; axis < 3; axis++) lua_pushnumber(L, resource->low[axis]);
    for (int axis = 0; axis < 3; axis++) lua_pushnumber(L, resource->high[axis]);
    return 6;
}

static size_t check_cell(lua_State *L, const MoteResource *grid) {
    size_t index = (size_t)luaL_checkinteger(L, 2);
    luaL_argcheck(L, grid->channels && index < mote_grid_cells(grid), 2, "no such cell");
    return index;
}

static int grid_get(lua_State *L) {
    const MoteResource *grid = check_resource(L, 1);
    const float *cell = mote_grid_cell(grid, check_cell(L, grid));
    for (uint32_t c = 0; c < grid->channels; c++) lua_pushnumber(L, cell[c]);
    return (int)grid->channels;
}

/* Replaces the table at `first` with its components, as a list or as x, y and z. False if it has a fourth. */
static bool spread_vector(lua_State *L, int first) {
    static const char *const axes[] = {"x", "y", "z", "w"};
    bool is_list = lua_rawlen(L, first) > 0;
    for (int axis = 0; axis < 4; axis++) {
        if (is_list) {
            lua_pushinteger(L, axis + 1);
        } else {
            lua_pushstring(L, axes[axis]);
        }
        lua_rawget(L, first);
    }
    return lua_isnil(L, -1);
}

/* From the three values at `first`: a number, a vector, or a vector's components. False if the grid cannot hold it. */
static bool store(lua_State *L, int first, const MoteResource *grid, size_t index) {
    if (grid->channels > 1 && lua_istable(L, first)) {
        if (!spread_vector(L, first)) return false;
        first = lua_absindex(L, -4);
    }
    float channels[3] = {0};
    for (int c = 0; c < (int)grid->channels && !(c == 2 && lua_isnil(L, first + c)); c++) {
        double number = lua_tonumber(L, first + c);
        if (lua_type(L, first + c) != LUA_TNUMBER || !(fabs(number) <= MOTE_LARGEST_CELL)) return false;
        channels[c] = (float)number;
    }
    memcpy(mote_grid_cell(grid, index), channels, grid->channels * sizeof *channels);
    return true;
}

/* The loop is here since in Lua it would take several times as long as a plain function does. */
static int grid_fill(lua_State *L) {
    enum { FUNCTION = 2, VALUE };
    const MoteResource *grid = check_resource(L, 1);
    lua_settop(L, VALUE + 2);
    for (size_t index = 0; index < mote_grid_cells(grid); index++) {
        const size_t at[3] = {index % grid->size[0], index / grid->size[0] % grid->size[1],
                              index / grid->size[0] / grid->size[1]};
        if (index > 0) {
            lua_settop(L, FUNCTION);
            lua_pushvalue(L, FUNCTION);
            for (int axis = 0; axis < 3; axis++)
                lua_pushnumber(L, (double)at[axis] / MOTE_MAX(grid->size[axis] - 1, 1));
            lua_call(L, 3, 3);
        }
        if (store(L, VALUE, grid, index)) continue;
        lua_settop(L, VALUE + 2);
        lua_pushfstring(L, "(%d, %d, %d)", (int)at[0], (int)at[1], (int)at[2]);
        lua_insert(L, VALUE);
        return 4;
    }
    return 0;
}

static int grid_set(lua_State *L) {
    MoteResource *grid = check_resource(L, 1);
    size_t index = check_cell(L, grid);
    lua_settop(L, 5);
    bool stored = store(L, 3, grid, index);
    if (stored) mote_grid_note_edit(grid, index);
    lua_pushboolean(L, stored);
    return 1;
}

static int grid_sample(lua_State *L) {
    const MoteResource *grid = check_resource(L, 1);
    double point[3];
    double channels[3];
    check_numbers(L, 2, point, 3);
    mote_grid_sample(grid, point, channels);
    for (uint32_t c = 0; c < grid->channels; c++) lua_pushnumber(L, channels[c]);
    return (int)grid->channels;
}

/* As floats, with none between the cells. */
static int grid_pack(lua_State *L) {
    const MoteResource *grid = check_resource(L, 1);
    size_t cell_bytes = grid->channels * sizeof(float);
    luaL_Buffer buffer;
    char *bytes = luaL_buffinitsize(L, &buffer, mote_grid_cells(grid) * cell_bytes);
    for (size_t i = 0; i < mote_grid_cells(grid); i++)
        memcpy(bytes + i * cell_bytes, mote_grid_cell(grid, i), cell_bytes);
    luaL_pushresultsize(&buffer, mote_grid_cells(grid) * cell_bytes);
    return 1;
}

/* Fills a new grid from those, and gives whether it can hold them. */
static int grid_unpack(lua_State *L) {
    const MoteResource *grid = check_resource(L, 1);
    size_t count = 0;
    size_t cell_bytes = grid->channels * sizeof(float);
    const char *bytes = luaL_checklstring(L, 2, &count);
    bool sound = count == mote_grid_cells(grid) * cell_bytes;
    for (size_t i = 0; sound && i < mote_grid_cells(grid); i++) {
        float *cell = memcpy(mote_grid_cell(grid, i), bytes + i * cell_bytes, cell_bytes);
        for (uint32_t c = 0; c < grid->channels; c++) sound &= fabsf(cell[c]) <= (float)MOTE_LARGEST_CELL;
    }
    lua_pushboolean(L, sound);
    return 1;
}

void open_resources(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"copy", resource_copy},     {"size", resource_size},
        {"bounds", resource_bounds}, {"get", grid_get},
        {"fill", grid_fill},         {"set", grid_set},
        {"sample", grid_sample},     {"pack", grid_pack},
        {"unpack", grid_unpack},     {NULL, NULL},
    };
    static const luaL_Reg functions[] = {{"grid", grid_new}, {NULL, NULL}};
    define_type(L, RESOURCE_TYPE, methods, resource_finalize);
    luaL_setfuncs(L, functions, 0);
}
