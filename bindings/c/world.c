/* A world's time, reports, snapshots and mods. */
#include "bindings/c/marshal/call.h"

static const Field STATS[] = {
    FIELD(MoteWorldStats, particles, AS_UINT64),       FIELD(MoteWorldStats, instances, AS_UINT64),
    FIELD(MoteWorldStats, dropped, AS_UINT64),         FIELD(MoteWorldStats, dropped_events, AS_UINT64),
    FIELD(MoteWorldStats, dispatches, AS_UINT64),      FIELD(MoteWorldStats, draws, AS_UINT64),
    FIELD(MoteWorldStats, shader_compiles, AS_UINT64), FIELD(MoteWorldStats, shader_cache_hits, AS_UINT64),
    FIELD(MoteWorldStats, gpu_bytes, AS_UINT64),       FIELD(MoteWorldStats, gl_objects, AS_UINT64),
    FIELD(MoteWorldStats, gpu_ms, AS_DOUBLE),          END_OF(MoteWorldStats),
};

static const Field ERROR[] = {
    FIELD(MoteErrorInfo, file, AS_STRING),
    FIELD(MoteErrorInfo, line, AS_INT),
    FIELD(MoteErrorInfo, message, AS_STRING),
    END_OF(MoteErrorInfo),
};

static const Field BUDGET[] = {
    FIELD(MoteModBudget, time, AS_DOUBLE),
    FIELD(MoteModBudget, load_time, AS_DOUBLE),
    FIELD(MoteModBudget, memory, AS_UINT64),
    FIELD(MoteModBudget, particles, AS_UINT64),
    FIELD(MoteModBudget, instances, AS_UINT64),
    FIELD(MoteModBudget, gpu_memory, AS_UINT64),
    END_OF(MoteModBudget),
};

static const Field MOD[] = {
    FIELD(MoteModInfo, name, AS_STRING),       FIELD(MoteModInfo, version, AS_STRING),
    FIELD(MoteModInfo, enabled, AS_BOOLEAN),   FIELD(MoteModInfo, error, AS_STRING),
    FIELD(MoteModInfo, conflicts, AS_STRINGS), END_OF(MoteModInfo),
};

static void give_to_host(lua_State *L, const Call *call, const Part *part) {
    lua_State *host = part->out;
    if (!lua_checkstack(host, 1)) refuse(L, MOTE_ERROR_OUT_OF_MEMORY, "out of memory");
    if (!call->session->desc.lua_state || lua_topointer(host, LUA_REGISTRYINDEX) != lua_topointer(L, LUA_REGISTRYINDEX))
        refuse(L, MOTE_ERROR_BAD_ARGUMENT, "%s: the world was not made with this lua_state", call->function);
    lua_xmove(L, host, 1);
}

MoteResult mote_push_world(MoteWorldId world, void *lua_state) {
    return CALL(world, world, "itself",
                {.is_result = true, .carry = give_to_host, .out = lua_state, .what = "lua_state"});
}

MoteResult mote_update(MoteWorldId world, double dt) { return CALL(world, world, "update", NUMBERS(dt)); }
MoteResult mote_advance(MoteWorldId world, double seconds) { return CALL(world, world, "advance", NUMBERS(seconds)); }
MoteResult mote_sync(MoteWorldId world) { return CALL0(world, world, "sync"); }

MoteResult mote_set_world_force(MoteWorldId world, MoteVector force) {
    return CALL(world, world, "set_force", NUMBERS(force));
}

MoteResult mote_set_world_gravity(MoteWorldId world, MoteVector gravity) {
    return CALL(world, world, "set_gravity", NUMBERS(gravity));
}

MoteResult mote_set_world_paused(MoteWorldId world, bool paused) {
    return CALL0(world, world, paused ? "pause" : "resume");
}

MoteResult mote_set_world_time_scale(MoteWorldId world, double scale) {
    return CALL(world, world, "set_time_scale", NUMBERS(scale));
}

MoteResult mote_set_world_quality(MoteWorldId world, double quality) {
    return CALL(world, world, "set_quality", NUMBERS(quality));
}

MoteResult mote_reload(MoteWorldId world, size_t *files_reloaded) {
    return CALL(world, world, "reload", TO_OPTIONAL(take_size, files_reloaded));
}

MoteResult mote_get_errors(MoteWorldId world, const MoteErrorInfo **errors, size_t *count) {
    return CALL(world, world, "errors", TO_MANY(take_list, ERROR, errors, count));
}

MoteResult mote_get_stats(MoteWorldId world, MoteWorldStats *stats) {
    return CALL(world, world, "stats", TO_RECORD(STATS, stats));
}

MoteResult mote_save(MoteWorldId world, void **bytes, size_t *size) {
    return CALL(world, world, "save", TO_MANY(take_bytes, NULL, bytes, size));
}

MoteResult mote_restore(MoteWorldId world, const void *bytes, size_t size) {
    return CALL(world, world, "restore", BYTES(bytes, size));
}

MoteResult mote_mount(MoteWorldId world, const char *name, const char *folder) {
    return CALL(world, world, "mount", STRING(name), STRING(folder));
}

MoteResult mote_load_mods(MoteWorldId world, const char *folder, const MoteModBudget *budget) {
    return CALL(world, world, "load_mods", STRING(folder), RECORD(BUDGET, budget));
}

MoteResult mote_get_mods(MoteWorldId world, const MoteModInfo **mods, size_t *count) {
    return CALL(world, world, "mods", TO_MANY(take_list, MOD, mods, count));
}

MoteResult mote_load_mod(MoteWorldId world, const char *name) { return CALL(world, world, "load_mod", STRING(name)); }

MoteResult mote_unload_mod(MoteWorldId world, const char *name) {
    return CALL(world, world, "unload_mod", STRING(name));
}

MoteResult mote_signal(MoteWorldId world, const char *name, MoteValues data) {
    return CALL(world, world, "signal", STRING(name), VALUES(data));
}
