/* Loading effects, freeing them, and what they cost. */
#include "bindings/c/marshal/call.h"

static const StructMember COST[] = {
    MEMBER(MoteCostInfo, name, AS_STRING),
    MEMBER(MoteCostInfo, mod, AS_STRING),
    MEMBER(MoteCostInfo, instances, AS_UINT64),
    MEMBER(MoteCostInfo, particles, AS_UINT64),
    MEMBER(MoteCostInfo, gpu_bytes, AS_UINT64),
    MEMBER(MoteCostInfo, lua_bytes, AS_UINT64),
    MEMBER(MoteCostInfo, script_ms, AS_DOUBLE),
    MEMBER(MoteCostInfo, gpu_ms, AS_DOUBLE),
    END_OF(MoteCostInfo),
};

MoteResult mote_preload(MoteWorldId world, const char *effect) { return CALL(world, world, "preload", STRING(effect)); }

MoteResult mote_preload_in_background(MoteWorldId world, const char *effect) {
    return CALL(world, world, "preload_in_background", STRING(effect));
}

MoteResult mote_clear(MoteWorldId world) { return CALL0(world, world, "clear"); }

MoteResult mote_unload(MoteWorldId world, const char *effect, bool *is_unloaded) {
    return CALL(world, world, "unload", STRING(effect), TO_OPTIONAL(take_boolean, is_unloaded));
}

static void take_profile(lua_State *L, const Call *call, const Part *part) {
    MoteProfileInfo *profile = part->out;
    keep_result(L, call);
    lua_getfield(L, -1, "effects");
    profile->effects = read_list(L, call->session, COST, &profile->effect_count);
    lua_getfield(L, -2, "mods");
    profile->mods = read_list(L, call->session, COST, &profile->mod_count);
}

MoteResult mote_get_profile(MoteWorldId world, bool times_gpu, MoteProfileInfo *profile) {
    return CALL(world, world, "profile", BOOLEAN(times_gpu), TO(take_profile, profile));
}
