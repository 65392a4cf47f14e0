/* Packs the lists of a mesh, and its bones, as floats. In Lua this would take several times as long. */
#include "runtime/assets/packed_mesh.h"
#include "runtime/script/native/resource.h"

/* Reads the short list or the vector on top of the stack, and gives how many numbers it has, or 0 if it is neither. */
static size_t read_entry(lua_State *L, float *floats, size_t width) {
    static const char *const axes[] = {"x", "y", "z", "w"};
    size_t length = lua_istable(L, -1) ? lua_rawlen(L, -1) : width + 1;
    size_t count = 0;
    for (; length <= width && count < (length ? length : MOTE_COUNT(axes)); count++) {
        if (!length) lua_pushstring(L, axes[count]);
        int type = length ? lua_rawgeti(L, -1, (lua_Integer)count + 1) : lua_rawget(L, -2);
        double number = lua_tonumber(L, -1);
        lua_pop(L, 1);
        if (type == LUA_TNIL && !length) break;
        if (type != LUA_TNUMBER || count == width) return 0;
        floats[count] = (float)number;
    }
    return count;
}

/* Takes a list, and the fewest and the most numbers in an entry. Gives the bytes, with zeroes for the numbers that are
 * left out, or else nil and the index of a bad entry. */
static int pack_entries(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t count = lua_rawlen(L, 1);
    size_t fewest = (size_t)luaL_checkinteger(L, 2);
    size_t width = (size_t)luaL_checkinteger(L, 3);
    luaL_argcheck(L, fewest >= 1 && width <= MOTE_BONE_FLOATS, 3, "no such width");
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (size_t index = 1; index <= count; index++) {
        float floats[MOTE_BONE_FLOATS] = {0};
        lua_rawgeti(L, 1, (lua_Integer)index);
        size_t found = read_entry(L, floats, width);
        lua_pop(L, 1);
        if (found < fewest) {
            lua_pushnil(L);
            lua_pushinteger(L, (lua_Integer)index);
            return 2;
        }
        luaL_addlstring(&buffer, (const char *)floats, width * sizeof *floats);
    }
    luaL_pushresult(&buffer);
    return 1;
}

/* Takes the length of each list, and gives what is wrong with them, if anything is. */
static int check_mesh_counts(lua_State *L) {
    uint32_t counts[MOTE_MESH_LISTS];
    for (int list = 0; list < MOTE_MESH_LISTS; list++)
        counts[list] = (uint32_t)MOTE_MIN(luaL_checkinteger(L, list + 1), (lua_Integer)UINT32_MAX);
    if (mote_packed_mesh_check_counts(counts) == MOTE_OK) return 0;
    lua_pushstring(L, mote_failure());
    return 1;
}

/* Gives the number of the first packed matrix that is no bone, and whether that is only for its last row. */
static int check_bones(lua_State *L) {
    static const float FARTHEST = 1e9F;
    size_t bytes = 0;
    const char *packed = luaL_checklstring(L, 1, &bytes);
    float bone[MOTE_BONE_FLOATS];
    for (size_t index = 0; index < bytes / sizeof bone; index++) {
        memcpy(bone, packed + index * sizeof bone, sizeof bone);
        bool is_finite = true;
        for (int i = 0; i < MOTE_BONE_FLOATS; i++) is_finite &= fabsf(bone[i]) <= FARTHEST;
        if (is_finite && fabsf(bone[3]) + fabsf(bone[7]) + fabsf(bone[11]) + fabsf(bone[15] - 1) < 1e-3F) continue;
        lua_pushinteger(L, (lua_Integer)index + 1);
        lua_pushboolean(L, is_finite);
        return 2;
    }
    return 0;
}

void open_meshes(lua_State *L) {
    static const luaL_Reg functions[] = {{"pack_entries", pack_entries},
                                         {"check_mesh_counts", check_mesh_counts},
                                         {"check_bones", check_bones},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
