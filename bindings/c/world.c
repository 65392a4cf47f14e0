/* A world's time, groups, reports, snapshots and mods. */
#include "bindings/c/marshal/call.h"
#include "bindings/lua_dispatch/states.h"

static const StructMember STATS[] = {
    MEMBER(MoteWorldStats, particles, AS_UINT64),
    MEMBER(MoteWorldStats, instances, AS_UINT64),
    MEMBER(MoteWorldStats, dropped, AS_UINT64),
    MEMBER(MoteWorldStats, dropped_events, AS_UINT64),
    MEMBER(MoteWorldStats, dispatches, AS_UINT64),
    MEMBER(MoteWorldStats, draws, AS_UINT64),
    MEMBER(MoteWorldStats, shader_compiles, AS_UINT64),
    MEMBER(MoteWorldStats, shader_cache_hits, AS_UINT64),
    MEMBER(MoteWorldStats, gpu_bytes, AS_UINT64),
    MEMBER(MoteWorldStats, gl_objects, AS_UINT64),
    MEMBER(MoteWorldStats, gpu_ms, AS_DOUBLE),
    MEMBER(MoteWorldStats, visible_instances, AS_UINT64),
    END_OF(MoteWorldStats),
};

static const StructMember DEVICE[] = {
    MEMBER(MoteDeviceInfo, renderer, AS_STRING),    MEMBER(MoteDeviceInfo, backend, AS_STRING),
    MEMBER(MoteDeviceInfo, software, AS_BOOLEAN),   MEMBER(MoteDeviceInfo, memory, AS_UINT64),
    MEMBER(MoteDeviceInfo, splat_limit, AS_DOUBLE), END_OF(MoteDeviceInfo),
};

static const StructMember ERROR[] = {
    MEMBER(MoteErrorInfo, file, AS_STRING),
    MEMBER(MoteErrorInfo, line, AS_INT),
    MEMBER(MoteErrorInfo, message, AS_STRING),
    MEMBER(MoteErrorInfo, traceback, AS_STRING),
    END_OF(MoteErrorInfo),
};

static const StructMember BUDGET[] = {
    MEMBER(MoteModBudget, time, AS_DOUBLE),
    MEMBER(MoteModBudget, load_time, AS_DOUBLE),
    MEMBER(MoteModBudget, memory, AS_UINT64),
    MEMBER(MoteModBudget, particles, AS_UINT64),
    MEMBER(MoteModBudget, instances, AS_UINT64),
    MEMBER(MoteModBudget, gpu_memory, AS_UINT64),
    MEMBER(MoteModBudget, total_time, AS_DOUBLE),
    MEMBER(MoteModBudget, zip_size, AS_UINT64),
    END_OF(MoteModBudget),
};

static const StructMember MOD[] = {
    MEMBER(MoteModInfo, name, AS_STRING),        MEMBER(MoteModInfo, version, AS_STRING),
    MEMBER(MoteModInfo, enabled, AS_BOOLEAN),    MEMBER(MoteModInfo, error, AS_STRING),
    MEMBER(MoteModInfo, conflicts, AS_STRINGS),  MEMBER(MoteModInfo, author, AS_STRING),
    MEMBER(MoteModInfo, description, AS_STRING), MEMBER(MoteModInfo, settings, AS_VALUES),
    MEMBER(MoteModInfo, traceback, AS_STRING),   END_OF(MoteModInfo),
};

static void give_to_host(lua_State *L, const Call *call, const Part *part) {
    lua_State *host = part->out;
    bool is_usable = call->session->desc.lua_state && !accept_host_state(host);
    if (!is_usable || lua_topointer(host, LUA_REGISTRYINDEX) != lua_topointer(L, LUA_REGISTRYINDEX))
        refuse(L, MOTE_ERROR_BAD_ARGUMENT, "%s: the world was not made with this lua_state", call->function);
    if (!lua_checkstack(host, 1)) refuse(L, MOTE_ERROR_OUT_OF_MEMORY, "out of memory");
    lua_xmove(L, host, 1);
}

MoteResult mote_push_world(MoteWorldId world, void *lua_state) {
    return CALL(world, world, "itself",
                {.is_result = true, .carry = give_to_host, .out = lua_state, .what = "lua_state"});
}

MoteResult mote_set_world_paused(MoteWorldId world, bool paused) {
    return CALL0(world, world, paused ? "pause" : "resume");
}

MoteResult mote_add_group(MoteWorldId world, const char *group) {
    return CALL(world, world, "add_group", STRING(group));
}

MoteResult mote_set_group_paused(MoteWorldId world, const char *group, bool paused) {
    return CALL(world, world, "set_group_paused", STRING(group), BOOLEAN(paused));
}

MoteResult mote_set_group_time_scale(MoteWorldId world, const char *group, double scale) {
    return CALL(world, world, "set_group_time_scale", STRING(group), NUMBER(scale));
}

MoteResult mote_reload(MoteWorldId world, size_t *files_reloaded) {
    return CALL(world, world, "reload", TO_OPTIONAL(take_size, files_reloaded));
}

MoteResult mote_get_errors(MoteWorldId world, const MoteErrorInfo **errors, size_t *count) {
    return CALL(world, world, "errors", TO_MANY(take_list, ERROR, errors, count));
}

MoteResult mote_get_stats(MoteWorldId world, MoteWorldStats *stats) {
    return CALL(world, world, "stats", TO_STRUCT(STATS, stats));
}

MoteResult mote_get_device(MoteWorldId world, MoteDeviceInfo *device) {
    return CALL(world, world, "device", TO_STRUCT(DEVICE, device));
}

MoteResult mote_save(MoteWorldId world, void **bytes, size_t *size) {
    return CALL(world, world, "save", TO_MANY(take_bytes, NULL, bytes, size));
}

MoteResult mote_restore(MoteWorldId world, const void *bytes, size_t size) {
    return CALL(world, world, "restore", BYTES(bytes, size));
}

MoteResult mote_load_mods(MoteWorldId world, const char *folder, const MoteModBudget *budget) {
    return CALL(world, world, "load_mods", STRING(folder), STRUCT(BUDGET, budget));
}

MoteResult mote_get_mods(MoteWorldId world, const MoteModInfo **mods, size_t *count) {
    return CALL(world, world, "mods", TO_MANY(take_list, MOD, mods, count));
}

MoteResult mote_set_mod_settings(MoteWorldId world, const char *name, MoteValues settings) {
    return CALL(world, world, "set_mod_settings", STRING(name), VALUES(settings));
}
